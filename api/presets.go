package api

import (
	"net/http"

	"github.com/snakeq/snakeq/engine/dqn"
	"github.com/snakeq/snakeq/engine/sense"
)

type presetList struct {
	Default      string        `json:"default"`
	Presets      []preset      `json:"presets"`
	Observations []observation `json:"observations"`
	Settings     []dqn.Setting `json:"settings"`
}

type preset struct {
	Name              string     `json:"name"`
	Config            dqn.Config `json:"config"`
	ObservationValues []string   `json:"observation_values"`
}

type observation struct {
	Name   string   `json:"name"`
	Values []string `json:"values"`
}

func listPresets(w http.ResponseWriter, _ *http.Request) error {
	list := presetList{Default: dqn.DefaultPreset, Settings: dqn.Settings()}
	for _, name := range dqn.PresetNames {
		config, _ := dqn.Preset(name)
		seen, _ := sense.ByName(config.Observation)
		list.Presets = append(list.Presets, preset{Name: name, Config: config, ObservationValues: seen.Values})
	}
	for _, o := range sense.All {
		list.Observations = append(list.Observations, observation{Name: o.Name, Values: o.Values})
	}
	return reply(w, list, nil)
}

func observationNamed(text string) (*sense.Observation, error) {
	var names []string
	for _, o := range sense.All {
		names = append(names, o.Name)
	}
	name, err := choose("observation", text, names)
	found, _ := sense.ByName(name)
	return found, err
}
