package api

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"net/http"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/valid"
)

// explainDecoding puts the JSON library's error in the caller's terms: 400 for
// a body that is no JSON object, and 422 for a field that cannot be used.
func explainDecoding(body []byte, request any, err error) error {
	// Decoding stops at the first fault, but broken syntax further on matters more.
	err = cmp.Or(json.Unmarshal(body, new(jsontext.Value)), err)
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return explainSyntax(body, syntax)
	}
	if first := explainValue(err); fault.KindOf(first) != fault.Invalid || len(body) > smallBytes {
		return first
	}
	return explainEachField(body, request)
}

// explainEachField decodes the fields of a well-formed object one by one, so that a wrong one hides no other.
func explainEachField(body []byte, request any) error {
	var refusals []error
	fields := jsontext.NewDecoder(bytes.NewBuffer(body))
	_, err := fields.ReadToken()
	for err == nil && fields.PeekKind() == '"' && len(refusals) < maxFieldErrors {
		start := fields.InputOffset()
		err = errors.Join(fields.SkipValue(), fields.SkipValue()) // the name and the value
		field := bytes.TrimLeft(body[start:fields.InputOffset()], ", \t\r\n")
		if wrong := json.Unmarshal(slices.Concat([]byte("{"), field, []byte("}")), request, decoding); wrong != nil {
			refusals = append(refusals, explainValue(wrong))
		}
	}
	return cmp.Or(err, errors.Join(refusals...))
}

func explainValue(err error) error {
	semantic, ok := errors.AsType[*json.SemanticError](err)
	if !ok {
		return err
	}
	value := quoteValue(semantic.JSONKind, semantic.JSONValue)
	field := fieldAt(semantic.JSONPointer)
	bad, isFault := errors.AsType[valueFault](err)
	switch {
	case errors.Is(err, json.ErrUnknownName):
		return unknownName("field", field, semantic.JSONPointer.LastToken(), jsonNames(semantic.GoType))
	case field == "":
		return problemf(http.StatusBadRequest, `the body is %s; it must be a JSON object, such as {"name": "value"}`, value)
	case isFault:
		return fault.Refuse(field, "%v", bad)
	case errors.Is(err, strconv.ErrRange):
		return fault.Refuse(field, "is %s; it must be a smaller number", value)
	}
	return fault.Refuse(field, "is %s; it must be %s", value, describeType(semantic.GoType))
}

func explainSyntax(body []byte, err *jsontext.SyntacticError) error {
	if errors.Is(err, jsontext.ErrDuplicateName) {
		return fault.Refuse(fieldAt(err.JSONPointer), "is given twice; give it once")
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return problemf(http.StatusBadRequest, "the body is not valid JSON: it ends too early; close every quote, bracket and brace")
	}
	before, rest := body[:err.ByteOffset], body[err.ByteOffset:]
	line := bytes.Count(before, []byte("\n")) + 1
	column := len(before) - bytes.LastIndexByte(before, '\n')
	return problemf(http.StatusBadRequest,
		"the body is not valid JSON: %v, at line %d, column %d, near %.20q; send one object, with double quotes around names and text, "+
			"and no comments or trailing commas", err.Err, line, column, rest)
}

// fieldAt turns /boards/2/snake into boards[2].snake.
func fieldAt(pointer jsontext.Pointer) string {
	var field strings.Builder
	for token := range pointer.Tokens() {
		_, err := strconv.Atoi(token)
		switch {
		case field.Len() == 0:
			field.WriteString(token)
		case err == nil:
			field.WriteString("[" + token + "]")
		default:
			field.WriteString("." + token)
		}
	}
	return valid.Clip(field.String())
}

func quoteValue(kind jsontext.Kind, value jsontext.Value) string {
	switch {
	case kind == '{':
		return "an object"
	case kind == '"' && len(value) == 0:
		return "text in quotes"
	case kind == '"':
		return "the text " + valid.Clip(string(value))
	case len(value) > 0:
		return valid.Clip(string(value))
	case kind == '[':
		return "a list"
	case kind == '0':
		return "a number"
	}
	return kind.String()
}

func describeType(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Bool:
		return "true or false"
	case reflect.Float32, reflect.Float64:
		return "a number"
	case reflect.Slice:
		return "a list, in [brackets]"
	case reflect.Struct, reflect.Map:
		return "an object, in {braces}"
	}
	return "text, in double quotes"
}
