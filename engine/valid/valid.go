// Package valid checks a struct against its validate tags, and words each fault for users.
package valid

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/go-playground/validator/v10"

	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/snake"
)

// SeedLimit keeps seeds exact in languages whose numbers are doubles.
const SeedLimit = 1 << 53

var (
	rules   = validator.New()
	aliases = map[string]string{}
)

func init() {
	rules.RegisterTagNameFunc(JSONName)
	alias("side", fmt.Sprintf("min=%d,max=%d", snake.MinSide, snake.MaxSide))
	alias("seed", fmt.Sprintf("min=0,max=%d", uint64(SeedLimit-1)))
	alias("label", "max=200")
}

func alias(name, tags string) {
	aliases[name] = tags
	rules.RegisterAlias(name, tags)
}

// RegisterChoice makes name a tag that allows just these values. Call it from an init function.
func RegisterChoice(name string, values []string) { alias(name, "oneof="+strings.Join(values, " ")) }

// JSONName is a field's name as callers write it.
func JSONName(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return name
}

// Struct checks the struct that request points to, and joins a refusal of each wrong field.
func Struct(request any) error {
	err := rules.Struct(request)
	wrong, ok := errors.AsType[validator.ValidationErrors](err)
	if !ok {
		return err
	}
	var refusals []error
	for _, w := range wrong {
		refusals = append(refusals, word(request, w))
	}
	return errors.Join(refusals...)
}

var comparisons = map[string]string{"min": "at least", "max": "at most", "gt": "above", "lt": "below"}

func word(request any, wrong validator.FieldError) error {
	field, bound := wrong.Field(), wrong.Param()
	switch tag := wrong.ActualTag(); {
	case tag == "required":
		return fault.Refuse(field, "is missing; this call needs it")
	case tag == "unique":
		return fault.Refuse(field, "repeats a value; give each once")
	case tag == "oneof":
		return notAChoice(field, fmt.Sprint(wrong.Value()), strings.Fields(bound))
	case wrong.Kind() == reflect.String:
		return fault.Refuse(field, "is too long; it may have at most %s characters", bound)
	case wrong.Kind() == reflect.Slice:
		return fault.Refuse(field, "has %d entries; it must have %s %s", reflect.ValueOf(wrong.Value()).Len(), comparisons[tag], bound)
	}
	// Both bounds are named, so that one refusal is enough.
	name, _, _ := strings.Cut(wrong.StructField(), "[")
	declared, _ := reflect.TypeOf(request).Elem().FieldByName(name)
	var bounds []string
	eachRule(declared, func(tag, bound string) {
		if comparisons[tag] != "" {
			bounds = append(bounds, comparisons[tag]+" "+bound)
		}
	})
	return fault.Refuse(field, "is %v; it must be %s", wrong.Value(), strings.Join(bounds, " and "))
}

// eachRule visits the rules for a field's value or, in a list, for each item.
func eachRule(field reflect.StructField, visit func(tag, argument string)) {
	tags := field.Tag.Get("validate")
	if field.Type.Kind() == reflect.Slice {
		_, tags, _ = strings.Cut(tags, "dive,")
	}
	for written := range strings.SplitSeq(tags, ",") {
		for rule := range strings.SplitSeq(cmp.Or(aliases[written], written), ",") {
			tag, argument, _ := strings.Cut(rule, "=")
			visit(tag, argument)
		}
	}
}

// Bounds is what a field's tags allow of its value, or of each item of a list.
type Bounds struct {
	Min          *float64 `json:"min,omitempty"`
	Max          *float64 `json:"max,omitempty"`
	ExclusiveMin bool     `json:"exclusive_min,omitempty"`
	ExclusiveMax bool     `json:"exclusive_max,omitempty"`
	Enum         []string `json:"enum,omitempty"`
}

// BoundsOf reads a field's tags.
func BoundsOf(field reflect.StructField) (b Bounds) {
	eachRule(field, func(tag, argument string) {
		switch bound, _ := strconv.ParseFloat(argument, 64); tag {
		case "min", "gt":
			b.Min, b.ExclusiveMin = &bound, tag == "gt"
		case "max", "lt":
			b.Max, b.ExclusiveMax = &bound, tag == "lt"
		case "oneof":
			b.Enum = strings.Fields(argument)
		}
	})
	return b
}
