package api

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/valid"
)

// unknownName refuses a field or parameter, pointing to the one probably meant.
func unknownName(noun, field, name string, known []string) error {
	if len(known) == 0 {
		return fault.Invalidf(field, "unknown %s %q; this call takes none", noun, field)
	}
	distance := func(other string) int { return levenshtein.ComputeDistance(strings.ToLower(valid.Clip(name)), other) }
	nearest := slices.MinFunc(known, func(a, b string) int { return distance(a) - distance(b) })
	var hint string
	if distance(nearest) <= len(nearest)/3+1 {
		hint = fmt.Sprintf(" (did you mean %q?)", nearest)
	}
	return fault.Invalidf(field, "unknown %s %q%s; allowed are %s", noun, field, hint, strings.Join(known, ", "))
}

// jsonNames lists the fields of a struct as callers write them.
func jsonNames(t reflect.Type) (names []string) {
	for _, field := range reflect.VisibleFields(t) {
		if name := valid.JSONName(field); name != "" {
			names = append(names, name)
		}
	}
	return names
}
