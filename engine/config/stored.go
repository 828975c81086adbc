package config

import (
	"bytes"
	"encoding/json"
	"fmt"
)

// storedVersion rises when a stored setting is renamed or changes its meaning. Adding one needs only its default.
const storedVersion = 1

// stored is a config on disk: the flat JSON of the API, with a version. The first release wrote none.
type stored struct {
	Version int `json:"version"`
	Config
}

// Stored is the config as it is kept on disk.
func (c Config) Stored() ([]byte, error) { return json.Marshal(stored{storedVersion, c}) }

// FromStored reads what any version of Stored wrote.
func FromStored(data []byte) (Config, error) { return overDefaults(data) }

// overDefaults reads settings over the defaults. It refuses a name that it does not know rather than lose its value.
func overDefaults(data []byte) (Config, error) {
	var s stored
	for _, setting := range settings() {
		if value := setting.field.Tag.Get("default"); value != "" {
			if err := json.Unmarshal([]byte(value), setting.in(&s.Config).Addr().Interface()); err != nil {
				return Config{}, err
			}
		}
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&s)
	if err == nil && s.Version > storedVersion {
		err = fmt.Errorf("the settings have format %d, but this version of snakeq reads up to format %d", s.Version, storedVersion)
	}
	return s.Config, err
}
