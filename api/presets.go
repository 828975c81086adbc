package api

import (
	"net/http"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/sense"
	"github.com/snakeq/snakeq/engine/valid"
)

type presetList struct {
	Default      string           `json:"default"`
	Presets      []preset         `json:"presets"`
	Observations []observation    `json:"observations"`
	Settings     []config.Setting `json:"settings"`
}

type preset struct {
	Name              string        `json:"name"`
	Description       string        `json:"description"`
	Yardstick         string        `json:"yardstick"`
	Config            config.Config `json:"config"`
	ObservationValues []string      `json:"observation_values"`
}

type observation struct {
	Name        string   `json:"name"`
	Description string   `json:"description"`
	Values      []string `json:"values"`
}

func listPresets(w http.ResponseWriter, _ *http.Request) error {
	list := presetList{Default: config.Presets[0].Name, Settings: config.Settings()}
	for _, p := range config.Presets {
		c, _ := config.OfPreset(p.Name)
		list.Presets = append(list.Presets, preset{Name: p.Name, Description: p.Description, Yardstick: p.Yardstick, Config: c, ObservationValues: c.Sensing().Values})
	}
	for _, o := range sense.All {
		list.Observations = append(list.Observations, observation{Name: o.Name, Description: o.Description, Values: o.Values})
	}
	return reply(w, list, nil)
}

func observationNamed(text string) (*sense.Observation, error) {
	name, err := valid.Choose("observation", text, sense.Names())
	found, _ := sense.ByName(name)
	return found, err
}
