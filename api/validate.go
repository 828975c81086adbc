package api

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"

	"github.com/go-playground/validator/v10"

	"github.com/snakeq/snakeq/engine/snake"
)

// seedLimit keeps seeds exact in languages whose numbers are doubles.
const seedLimit = 1 << 53

func seedOrDraw(seed *uint64) uint64 {
	if seed != nil {
		return *seed
	}
	return rand.Uint64N(seedLimit)
}

// aliases name the bounds that several requests share.
var aliases = map[string]string{
	"side":  fmt.Sprintf("min=%d,max=%d", snake.MinSide, snake.MaxSide),
	"seed":  fmt.Sprintf("min=0,max=%d", uint64(seedLimit-1)),
	"label": "max=200",
}

var rules = newRules()

func newRules() *validator.Validate {
	v := validator.New()
	v.RegisterTagNameFunc(jsonName)
	for alias, tags := range aliases {
		v.RegisterAlias(alias, tags)
	}
	return v
}

// validate checks a request's validate tags, and words the first fault.
func validate(request any) error {
	err := rules.Struct(request)
	faults, ok := errors.AsType[validator.ValidationErrors](err)
	if !ok {
		return err
	}
	fault := faults[0]
	field, bound := fault.Field(), fault.Param()
	switch tag := fault.ActualTag(); {
	case tag == "required":
		return invalid(field, "is missing; this call needs it")
	case tag == "unique":
		return invalid(field, "repeats a value; give each once")
	case tag == "oneof":
		_, err := choose(field, fmt.Sprint(fault.Value()), strings.Fields(bound))
		return err
	case fault.Kind() == reflect.String:
		return invalid(field, "is too long; it may have at most %s characters", bound)
	case fault.Kind() == reflect.Slice:
		return invalid(field, "has %d entries; it must have %s %s", reflect.ValueOf(fault.Value()).Len(), comparisons[tag], bound)
	}
	return invalid(field, "is %v; it must be %s", fault.Value(), allowedRange(request, fault))
}

var comparisons = map[string]string{"min": "at least", "max": "at most", "gt": "above", "lt": "below"}

// allowedRange words both bounds of a number, so one refusal is enough.
func allowedRange(request any, fault validator.FieldError) string {
	name, _, _ := strings.Cut(fault.StructField(), "[")
	field, _ := reflect.TypeOf(request).Elem().FieldByName(name)
	tags := field.Tag.Get("validate")
	if _, ofItems, isList := strings.Cut(tags, "dive,"); isList {
		tags = ofItems
	}
	var bounds []string
	for rule := range strings.SplitSeq(cmp.Or(aliases[fault.Tag()], tags), ",") {
		if tag, bound, _ := strings.Cut(rule, "="); comparisons[tag] != "" {
			bounds = append(bounds, comparisons[tag]+" "+bound)
		}
	}
	return strings.Join(bounds, " and ")
}
