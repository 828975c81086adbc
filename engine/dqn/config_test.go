package dqn

import (
	"errors"
	"slices"
	"testing"

	"github.com/go-playground/validator/v10"
)

func TestPresetsAreValid(t *testing.T) {
	for _, name := range PresetNames {
		c, _ := Preset(name)
		if err := errors.Join(validator.New().Struct(c), c.Check()); err != nil || c.Preset != name {
			t.Errorf("%s (calling itself %s): %v", name, c.Preset, err)
		}
	}
}

func TestAGivenBudgetReplacesThePresets(t *testing.T) {
	complete := func(c Config, games, steps int64, given ...string) [3]int64 {
		c.MaxGames, c.MaxSteps = games, steps
		c.Complete(func(field string) bool { return slices.Contains(given, field) })
		return [3]int64{c.MaxGames, c.MaxSteps, c.DecaySteps}
	}
	s := spatial()
	wide, huge := s, s
	wide.Width, huge.Width = 30, 64
	for i, test := range [][2][3]int64{
		{complete(s, 5, s.MaxSteps, "max_games"), {5, 0, s.DecaySteps}},
		{complete(s, 0, 80, "max_steps"), {0, 80, 100}},
		{complete(s, 0, 70, "max_steps", "decay_steps"), {0, 70, s.DecaySteps}},
		{complete(wide, 0, 400, "width"), {0, 600, 750}},
		{complete(huge, 0, 400, "width"), {0, 800, 1000}},
		{complete(wide, 0, 400, "width", "max_steps"), {0, 400, 500}},
		{complete(classic(), 300, 70, "max_steps"), {0, 70, 0}},
		{complete(classic(), 5, 70, "max_steps", "max_games"), {5, 70, 0}},
	} {
		if test[0] != test[1] {
			t.Errorf("case %d: games, steps and decay are %v, want %v", i, test[0], test[1])
		}
	}
}

func TestCheckNamesTheSettingPastALimit(t *testing.T) {
	for _, test := range []struct {
		field  string
		change func(*Config)
	}{
		{"max_games", func(c *Config) { c.MaxSteps = 0 }},
		{"eval_games", func(c *Config) { c.EvalGames = 5 }},
		{"hidden", func(c *Config) { c.Hidden = []int{4096, 4096} }},
		{"replay_size", func(c *Config) { c.ReplaySize = 10 }},
		{"replay_size", func(c *Config) { c.ReplaySize = 10_000_000 }},
		{"batch_size", func(c *Config) { c.BatchSize, c.Hidden, c.Lag = 65536, []int{4096}, 0 }},
		{"batch_size", func(c *Config) { c.BatchSize, c.Hidden, c.Lag = 8192, []int{1024, 1024}, 64 }},
	} {
		c := spatial()
		test.change(&c)
		var refusal *ConfigError
		if err := c.Check(); !errors.As(err, &refusal) || refusal.Field != test.field {
			t.Errorf("got %v, want a refusal of %s", err, test.field)
		}
	}
}

func TestEverySettingIsDescribed(t *testing.T) {
	for _, s := range Settings() {
		bounded := s.Min != nil && s.Max != nil || len(s.Enum) > 0 || s.Type == "boolean"
		if s.Name == "" || s.Type == "" || s.Doc == "" || !bounded {
			t.Errorf("%+v lacks a name, type, doc or bounds", s)
		}
	}
}

func TestGivenEvalGamesAreAllPlayed(t *testing.T) {
	for _, test := range []struct {
		given     []string
		endsEarly bool
	}{
		{nil, true}, {[]string{"eval_games"}, false}, {[]string{"eval_games", "eval_ends_early"}, true},
	} {
		c := spatial()
		if c.Complete(func(field string) bool { return slices.Contains(test.given, field) }); c.EvalEndsEarly != test.endsEarly {
			t.Errorf("given %v, eval_ends_early is %v", test.given, c.EvalEndsEarly)
		}
	}
}
