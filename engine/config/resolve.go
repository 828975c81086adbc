package config

import (
	"cmp"
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/valid"
)

// Request is a run as a caller asks for it. Only the settings that Given names count.
type Request struct {
	Config
	Given []string
}

func (r *Request) gives(name string) bool { return slices.Contains(r.Given, name) }

// Parse resolves a request that is written as JSON.
func Parse(data []byte, start *policy.Policy) (Config, error) {
	var fields map[string]any
	written, err := overDefaults(data)
	if err := cmp.Or(err, json.Unmarshal(data, &fields)); err != nil {
		return Config{}, err
	}
	return Resolve(Request{written, slices.Collect(maps.Keys(fields))}, start)
}

// Resolve makes a valid config of a request. Each layer overrides the one before: the preset, what the
// starting policy brings if there is one, and the caller's settings. The rest follows from those.
func Resolve(request Request, start *policy.Policy) (Config, error) {
	preset, err := valid.Choose("preset", cmp.Or(request.Preset, Presets[0].Name), PresetNames())
	if err != nil {
		return Config{}, err
	}
	c, _ := OfPreset(preset)
	c.Seed = rand.Uint64N(valid.SeedLimit)
	if start != nil {
		c.Observation, c.Hidden = start.Observation.Name, start.Network.Shape().Hidden()
	}
	for _, setting := range settings() {
		if value := setting.in(&c); request.gives(setting.Name) {
			if value.Set(setting.in(&request.Config)); setting.Enum != nil {
				value.SetString(strings.ToLower(value.String()))
			}
		}
	}
	c.Preset = preset
	c.settle(request.gives)
	return c, c.Validate()
}

// tunedArea is the size of the board that the board-filling presets were tuned on.
const tunedArea = 20 * 20

// settle works out the settings that follow from others, unless they were given.
func (c *Config) settle(given func(name string) bool) {
	// Some settings come in two units. One that the caller gives replaces the preset's in both.
	replace := func(a string, valueA *int64, b string, valueB *int64) {
		if given(a) && !given(b) && *valueA > 0 {
			*valueB = 0
		} else if given(b) && !given(a) && *valueB > 0 {
			*valueA = 0
		}
	}
	replace("max_games", &c.MaxGames, "max_steps", &c.MaxSteps)
	replace("checkpoint_every_games", &c.CheckpointEveryGames, "checkpoint_every_steps", &c.CheckpointEverySteps)

	// A larger board takes longer to learn.
	area := c.Width * c.Height
	if area > tunedArea && !given("max_steps") {
		c.MaxSteps = c.MaxSteps * int64(min(area, 2*tunedArea)) / tunedArea
	}
	// A run ends before its exploration does. With no random moves left, the network forgets what the
	// moves that it avoids would cost.
	if c.DecaySteps > 0 && c.MaxSteps > 0 && !given("decay_steps") {
		c.DecaySteps = c.MaxSteps + c.MaxSteps/4
	}
	// The moves in a won game grow with the square of the board's area.
	if c.Observation == "spatial" && area > tunedArea && !given("eval_games") {
		c.EvalGames = max(MinEvalGames, c.EvalGames*tunedArea*tunedArea/(area*area))
	}
	// A caller who asks for a number of games gets them all.
	if given("eval_games") && !given("eval_ends_early") {
		c.EvalEndsEarly = false
	}
}
