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
	written, err := FromStored(data)
	if err := cmp.Or(err, json.Unmarshal(data, &fields)); err != nil {
		return Config{}, err
	}
	return Resolve(Request{written, slices.Collect(maps.Keys(fields))}, start)
}

// Resolve makes a valid config of a request. start is the policy that its start_from names, if any. Each layer
// overrides the one before: the preset as fitted to the board, what start brings, and the caller's settings.
func Resolve(request Request, start *policy.Policy) (Config, error) {
	preset, err := valid.Choose("preset", cmp.Or(request.Preset, presetFor(start)), PresetNames())
	if err != nil {
		return Config{}, err
	}
	seed := rand.Uint64N(valid.SeedLimit)
	overlay := func(c Config) Config {
		if c.Seed = seed; start != nil {
			c.goOnFrom(start)
		}
		for _, setting := range settings() {
			if value := setting.in(&c); request.gives(setting.Name) {
				if value.Set(setting.in(&request.Config)); setting.Enum != nil {
					value.SetString(strings.ToLower(value.String()))
				}
			}
		}
		c.Preset = preset
		return c
	}
	c, _ := OfPreset(preset)
	c = overlay(c) // which settles the board
	if err := valid.Struct(&c); err != nil {
		return Config{}, err
	}
	c = overlay(forBoard(preset, c.Width, c.Height))
	c.settle(request.gives)
	return c, c.Validate()
}

// presetFor is the preset of a request that names none: the first that reads what start does.
func presetFor(start *policy.Policy) string {
	for _, name := range PresetNames() {
		if c, _ := OfPreset(name); start == nil || c.Observation == start.Observation.Name {
			return name
		}
	}
	return Presets[0].Name
}

// goOnFrom keeps what a policy's Q-values mean, and takes up the schedules where a run of the preset ends.
func (c *Config) goOnFrom(start *policy.Policy) {
	c.Observation, c.Hidden, c.BlindTo = start.Observation.Name, start.Network.Shape().Hidden(), append([]string{}, start.BlindTo...)
	c.Width, c.Height = cmp.Or(start.Width, c.Width), cmp.Or(start.Height, c.Height)
	if o := start.Objective; o != nil {
		c.Gamma, c.AdvantageLearning = o.Gamma, o.AdvantageLearning
		c.Rewards = Rewards{o.RewardFood, o.RewardDeath, o.RewardMove, o.RewardCloser, o.RewardScale}
	}
	c.WarmupSteps, c.AverageWarmup, c.CurriculumSizes, c.CurriculumSteps = 0, false, []int{}, []int{}
	if c.DecaySteps > 0 {
		c.Epsilon, c.LearningRate = c.Epsilon/5, c.LearningRate/5
	} else {
		c.Epsilon = c.EpsilonMin
	}
}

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
	s := c.schedulesFor()
	if !given("decay_steps") {
		c.DecaySteps = s.decaySteps
	}
	if !given("checkpoint_every_games") && !given("checkpoint_every_steps") {
		c.CheckpointEveryGames, c.CheckpointEverySteps = s.checkpointGames, s.checkpointSteps
	}
	switch {
	case given("curriculum_steps"):
	case len(c.CurriculumSizes) == 0:
		c.CurriculumSteps = []int{}
	case len(c.CurriculumSizes) == len(s.curriculumSteps):
		c.CurriculumSteps = s.curriculumSteps
	}
	replace("checkpoint_every_games", &c.CheckpointEveryGames, "checkpoint_every_steps", &c.CheckpointEverySteps)
	replace("target_every_games", &c.TargetEveryGames, "target_every_updates", &c.TargetEveryUpdates)
	replace("epsilon_games", &c.EpsilonGames, "epsilon_steps", &c.EpsilonSteps)

	if given("practice_sizes") && !given("practice_boards") {
		c.PracticeBoards = []string{} // or the preset's would override them
	}
	// The moves in a won game grow with the square of the board's area.
	if area := c.Width * c.Height; c.Observation == "spatial" && area > tunedArea && !given("eval_games") {
		c.EvalGames = max(MinEvalGames, c.EvalGames*tunedArea*tunedArea/(area*area))
	}
	// A caller who asks for a number of games gets them all.
	if given("eval_games") && !given("eval_ends_early") {
		c.EvalEndsEarly = false
	}
}
