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
	valid.RegisterChoice("observation", sense.Names())
}

// Setting describes one field of Config, for forms, flags and docs.
type Setting struct {
	Name string `json:"name"`
	// Type is integer, number, boolean, string or array, and Items the type of an array's items.
	Type  string `json:"type"`
	Items string `json:"items,omitempty"`
	// Group is the topic, as a heading. Common marks the few settings that most people change.
	Group  string `json:"group"`
	Common bool   `json:"common"`
	Doc    string `json:"doc"`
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
	var group string
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Config]()) {
		if field.Anonymous {
			group = field.Tag.Get("group")
			continue
		}
		s := Setting{Name: field.Tag.Get("json"), Type: settingTypes[field.Type.Kind()], Group: group, Doc: field.Tag.Get("doc"), Bounds: valid.BoundsOf(field), field: field}
		if _, s.Common = field.Tag.Lookup("common"); s.Type == "array" {
			s.Items = settingTypes[field.Type.Elem().Kind()]
		}
		all = append(all, s)
	}
	return all
})

// Of is the setting's value in a config.
func (s Setting) Of(c *Config) any { return s.in(c).Interface() }

func (s Setting) in(c *Config) reflect.Value {
	return reflect.ValueOf(c).Elem().FieldByIndex(s.field.Index)
}
