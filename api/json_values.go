package api

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/snakeq/snakeq/engine/snake"
)

const (
	maxBatch       = 4096 // boards or states in one request
	maxCells       = snake.MaxSide * snake.MaxSide
	maxStateValues = 4096
)

// valueReaders read values as people write them, and stop at a list that is
// too long before it is held in memory.
var valueReaders = json.JoinUnmarshalers(
	json.UnmarshalFromFunc(readWhole[int]),
	json.UnmarshalFromFunc(readWhole[int64]),
	json.UnmarshalFromFunc(readWhole[uint64]),
	json.UnmarshalFromFunc(readAction),
	json.UnmarshalFromFunc(readDirection),
	json.UnmarshalFromFunc(readCell),
	json.UnmarshalFromFunc(readState),
	json.UnmarshalFromFunc(listReader(maxCells, "cells", readCell)),
	json.UnmarshalFromFunc(listReader(maxBatch, "states", readState)),
	json.UnmarshalFromFunc(listReader(maxBatch, "boards", readBoard)),
)

// valueFault completes a sentence that begins with the field's name.
type valueFault string

func (f valueFault) Error() string { return string(f) }

func mustBe(value jsontext.Value, allowed string) error {
	return valueFault(fmt.Sprintf("is %s; it must be %s", quoteValue(value.Kind(), value), allowed))
}

// isOmitted reports a null in place of a field. In a list, null is no value.
func isOmitted(dec *jsontext.Decoder, kind jsontext.Kind) bool {
	if kind != 'n' {
		return false
	}
	parent, _ := dec.StackIndex(dec.StackDepth())
	return parent == '{'
}

type whole interface{ int | int64 | uint64 }

func readWhole[T whole](dec *jsontext.Decoder, n *T) error {
	value, err := dec.ReadValue()
	if err != nil || isOmitted(dec, value.Kind()) {
		return err
	}
	var allowed string
	if *n, allowed = parseWhole[T](string(value)); allowed != "" {
		return mustBe(value, allowed)
	}
	return nil
}

// parseWhole reads 300, 300.0 and 3e2 alike, or says what is allowed instead.
func parseWhole[T whole](text string) (n T, allowed string) {
	if u, err := strconv.ParseUint(text, 10, 64); err == nil && T(u) >= 0 {
		return T(u), ""
	}
	switch f, err := strconv.ParseFloat(text, 64); {
	case errors.Is(err, strconv.ErrSyntax) || f != math.Trunc(f):
		return 0, "a whole number"
	case math.Abs(f) >= 1<<53:
		return 0, "a whole number below 2^53 in size"
	case f < 0 && T(int64(f)) > 0:
		return 0, "a whole number of 0 or more"
	default:
		return T(int64(f)), ""
	}
}

func readAction(dec *jsontext.Decoder, action *snake.Action) error {
	const allowed = "straight, right or left, or their index 0, 1 or 2"
	value, err := dec.ReadValue()
	if err != nil {
		return err
	}
	if index, fault := parseWhole[uint64](string(value)); fault == "" && index < snake.Actions {
		*action = snake.Action(index)
		return nil
	}
	if json.Unmarshal(value, action) != nil {
		return mustBe(value, allowed)
	}
	return nil
}

func readDirection(dec *jsontext.Decoder, direction *snake.Direction) error {
	value, err := dec.ReadValue()
	if err == nil && json.Unmarshal(value, direction) != nil {
		return mustBe(value, "up, right, down or left")
	}
	return err
}

func readCell(dec *jsontext.Decoder, cell *snake.Cell) error {
	value, err := dec.ReadValue()
	if err != nil {
		return err
	}
	if value.Kind() == '[' {
		first, second, _ := bytes.Cut(value[1:len(value)-1], []byte(","))
		x, faultX := parseWhole[int](string(bytes.TrimSpace(first)))
		y, faultY := parseWhole[int](string(bytes.TrimSpace(second)))
		if faultX == "" && faultY == "" {
			*cell = snake.Cell{x, y}
			return nil
		}
	}
	return mustBe(value, "a cell of two whole numbers, [x, y]")
}

var readState = listReader(maxStateValues, "numbers", readStateValue)

func readStateValue(dec *jsontext.Decoder, number *float32) error {
	value, err := dec.ReadValue()
	if err != nil {
		return err
	}
	switch string(value) {
	case "0", "0.0", "false":
		*number = 0
	case "1", "1.0", "true":
		*number = 1
	default:
		f, err := strconv.ParseFloat(string(value), 32)
		if err != nil {
			return mustBe(value, "true, false or a number that fits 32 bits")
		}
		*number = float32(f)
	}
	return nil
}

func readBoard(dec *jsontext.Decoder, board *snake.Board) error {
	return json.UnmarshalDecode(dec, board)
}

func listReader[T any](limit int, noun string, readItem func(*jsontext.Decoder, *T) error) func(*jsontext.Decoder, *[]T) error {
	return func(dec *jsontext.Decoder, list *[]T) error {
		if dec.PeekKind() != '[' {
			value, err := dec.ReadValue()
			if err != nil || isOmitted(dec, value.Kind()) {
				return err
			}
			return mustBe(value, "a list of "+noun)
		}
		if _, err := dec.ReadToken(); err != nil {
			return err
		}
		items := make([]T, 0, 20)
		for dec.PeekKind() != ']' {
			if len(items) == limit {
				fault := valueFault(fmt.Sprintf("is too long; it may hold at most %d %s", limit, noun))
				return &json.SemanticError{JSONPointer: dec.StackPointer().Parent(), Err: fault}
			}
			var item T
			items = append(items, item)
			if err := readItem(dec, &items[len(items)-1]); err != nil {
				return placeFault(dec, err)
			}
		}
		*list = items
		_, err := dec.ReadToken()
		return err
	}
}

// placeFault ties a fault that has no place yet to the value just read.
func placeFault(dec *jsontext.Decoder, err error) error {
	if fault, ok := err.(valueFault); ok { //nolint:errorlint // a wrapped fault has its place
		return &json.SemanticError{JSONPointer: dec.StackPointer(), Err: fault}
	}
	return err
}
