package config

import (
	"fmt"
	"reflect"
	"sync"

	"github.com/go-json-experiment/json"
)

// storedVersion rises when a stored setting is renamed or changes its meaning. Adding one needs only its default.
const storedVersion = 1

// stored is a config on disk: the flat JSON of the API, with a version. The first release wrote none.
type stored struct {
	Version int `json:"version"`
	Config
}

// Stored is the config as it is kept on disk.
func (c Config) Stored() ([]byte, error) {
	return json.Marshal(stored{storedVersion, c}, json.FormatNilSliceAsNull(true))
}

// FromStored reads what any version of Stored wrote, over the defaults. It refuses a name that it does not know
// rather than lose its value.
func FromStored(data []byte) (Config, error) {
	s := stored{Config: defaults()}
	for _, setting := range settings() {
		if setting.Type != "array" {
			continue
		}
		// Decoding would write into the lists of the shared defaults.
		if list := setting.in(&s.Config); list.Len() > 0 {
			list.Set(reflect.AppendSlice(reflect.Zero(list.Type()), list))
		}
	}
	err := json.Unmarshal(data, &s, json.RejectUnknownMembers(true))
	if err == nil && s.Version > storedVersion {
		err = fmt.Errorf("the settings have format %d, but this version of snakeq reads up to format %d", s.Version, storedVersion)
	}
	return s.Config, err
}

var defaults = sync.OnceValue(func() (c Config) {
	for _, setting := range settings() {
		if value := setting.field.Tag.Get("default"); value != "" {
			if err := json.Unmarshal([]byte(value), setting.in(&c).Addr().Interface()); err != nil {
				panic(fmt.Sprintf("the default of %s: %v", setting.Name, err))
			}
		}
	}
	return c
})
