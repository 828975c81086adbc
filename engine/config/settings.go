package config

import (
	"reflect"
	"slices"
	"sync"

	"github.com/snakeq/snakeq/engine/sense"
	"github.com/snakeq/snakeq/engine/valid"
)

func init() {
	valid.RegisterChoice("preset", PresetNames())
	var observations []string
	for _, o := range sense.All {
		observations = append(observations, o.Name)
	}
	valid.RegisterChoice("observation", observations)
}

// Setting describes one field of Config, for forms, flags and docs.
type Setting struct {
	Name string `json:"name"`
	// Type is integer, number, boolean, string or array (of integers).
	Type string `json:"type"`
	Doc  string `json:"doc"`
	valid.Bounds

	field reflect.StructField
}

var settingTypes = map[reflect.Kind]string{
	reflect.Int: "integer", reflect.Int64: "integer", reflect.Uint64: "integer", reflect.Float64: "number",
	reflect.Bool: "boolean", reflect.String: "string", reflect.Slice: "array",
}

// Settings describes Config's fields in order.
func Settings() []Setting { return slices.Clone(settings()) }

var settings = sync.OnceValue(func() (all []Setting) {
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Config]()) {
		if !field.Anonymous {
			tag := field.Tag.Get
			all = append(all, Setting{Name: tag("json"), Type: settingTypes[field.Type.Kind()], Doc: tag("doc"), Bounds: valid.BoundsOf(field), field: field})
		}
	}
	return all
})

// Of is the setting's value in a config.
func (s Setting) Of(c *Config) any { return s.in(c).Interface() }

func (s Setting) in(c *Config) reflect.Value {
	return reflect.ValueOf(c).Elem().FieldByIndex(s.field.Index)
}
