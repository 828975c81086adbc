package config

import (
	"fmt"
	"slices"
)

// Preset is a recipe. Its settings are what a request would have to give to get it, as JSON.
type Preset struct {
	Name     string
	settings string
}

// Presets lists the recipes, the default first.
var Presets = []Preset{{
	Name: "spatial",
	settings: `{
		"width": 20, "height": 20, "max_steps": 40000000,
		"observation": "spatial", "hidden": [96, 64, 64],
		"gamma": 0.9985, "reward_scale": 0.05, "n_step": 48, "target_every_updates": 200,
		"learning_rate": 0.0004, "batch_every": "move", "batch_size": 128, "replay_size": 250000,
		"average_rate": 0.0002, "decay_steps": 50000000,
		"epsilon": 0.05, "epsilon_spread": 0.003, "warmup_steps": 25000, "undo_fatal": true,
		"parallel_games": 128, "lag": 16, "opening_share": 0.08, "ending_replays": 10, "restart_share": 0.6, "hunger_limit": 3,
		"practice_share": 0.25, "practice_sizes": [50, 70, 50, 70, 30, 70, 50, 140],
		"checkpoint_every_steps": 4000000, "eval_games": 320, "eval_ratio": 0.3, "eval_ends_early": true}`,
}, {
	Name: "classic",
	settings: `{
		"width": 32, "height": 24, "max_games": 300,
		"observation": "flags", "hidden": [256], "gamma": 0.9,
		"learning_rate": 0.001, "update_each_move": true, "batch_every": "game", "batch_size": 1000, "replay_size": 100000,
		"epsilon": 0.4, "epsilon_games": 80,
		"checkpoint_every_games": 50, "eval_games": 200, "eval_ratio": 2}`,
}, {
	Name: "rays",
	settings: `{
		"width": 20, "height": 20, "max_games": 85000,
		"observation": "rays", "hidden": [256], "gamma": 0.9, "target_every_games": 25,
		"learning_rate": 0.001, "batch_every": "game", "batch_size": 1000, "replay_size": 100000,
		"epsilon": 0.4, "epsilon_games": 80,
		"checkpoint_every_games": 50, "eval_games": 200, "eval_ratio": 0.25}`,
}}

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
	c, err := overDefaults([]byte(Presets[i].settings))
	if err != nil {
		panic(fmt.Sprintf("preset %s: %v", name, err))
	}
	c.Preset = name
	return c, true
}
