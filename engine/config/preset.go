package config

import (
	"fmt"
	"slices"
)

// Preset is a recipe.
type Preset struct {
	Name        string
	Description string
	// Yardstick says where a run with no other settings ends.
	Yardstick string
	// settings is what a request would have to give to get the recipe, as JSON.
	settings string
	// fit, if there is one, adapts those settings to c's width and height.
	fit func(c *Config)
}

// PresetNames lists the presets' names in order.
func PresetNames() (names []string) {
	for _, preset := range Presets {
		names = append(names, preset.Name)
	}
	return names
}

// OfPreset returns a preset's settings, which the caller may change.
func OfPreset(name string) (Config, bool) {
	i := slices.Index(PresetNames(), name)
	if i < 0 {
		return Config{}, false
	}
	c, err := FromStored([]byte(Presets[i].settings))
	if err != nil {
		panic(fmt.Sprintf("preset %s: %v", name, err))
	}
	c.Preset = name
	return c, true
}

// forBoard returns a preset's settings for a target board.
func forBoard(name string, width, height int) Config {
	c, ok := OfPreset(name)
	c.Width, c.Height = width, height
	if i := slices.Index(PresetNames(), name); ok && Presets[i].fit != nil {
		Presets[i].fit(&c)
	}
	return c
}
