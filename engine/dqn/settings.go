package dqn

import (
	"reflect"
	"strconv"
	"strings"
)

// Setting describes one field of Config, for forms, flags and docs.
type Setting struct {
	Name string `json:"name"`
	// Type is integer, number, boolean, string or array (of integers).
	Type string `json:"type"`
	Doc  string `json:"doc"`
	// Min and Max bound a number, or each item of an array. Where the bound
	// itself is not allowed, the refusal says so.
	Min  *float64 `json:"min,omitempty"`
	Max  *float64 `json:"max,omitempty"`
	Enum []string `json:"enum,omitempty"`
}

var settingTypes = map[reflect.Kind]string{
	reflect.Int: "integer", reflect.Int64: "integer", reflect.Uint64: "integer", reflect.Float64: "number",
	reflect.Bool: "boolean", reflect.String: "string", reflect.Slice: "array",
}

// Settings describes Config's fields in order, from their tags.
func Settings() (settings []Setting) {
	for field := range reflect.TypeFor[Config]().Fields() {
		setting := Setting{Name: field.Tag.Get("json"), Type: settingTypes[field.Type.Kind()], Doc: field.Tag.Get("doc")}
		for rule := range strings.SplitSeq(field.Tag.Get("validate"), ",") {
			name, argument, _ := strings.Cut(rule, "=")
			bound, _ := strconv.ParseFloat(argument, 64)
			switch name {
			case "min", "gt":
				setting.Min = &bound
			case "max", "lt":
				setting.Max = &bound
			case "oneof":
				setting.Enum = strings.Fields(argument)
			}
		}
		settings = append(settings, setting)
	}
	return settings
}
