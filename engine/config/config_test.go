package config

import (
	"errors"
	"reflect"
	"testing"

	"github.com/snakeq/snakeq/engine/fault"
)

func resolve(t *testing.T, settings string) Config {
	t.Helper()
	c, err := Parse([]byte(settings), nil)
	if err != nil {
		t.Fatalf("%s: %v", settings, err)
	}
	return c
}

func TestPresetsAreValidAndResolveToThemselves(t *testing.T) {
	for _, name := range PresetNames() {
		want, _ := OfPreset(name)
		if got := resolve(t, `{"seed":0,"preset":"`+name+`"}`); !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestALargerBudgetStretchesOnlyADecayThatFollowedIt(t *testing.T) {
	for request, want := range map[string]int64{
		`{"max_steps":400}`:                    1450,
		`{"max_steps":400,"decay_steps":500}`:  1450, // as the first release stored it
		`{"max_steps":400,"decay_steps":700}`:  700,
		`{"max_games":5,"decay_steps":0}`:      0,
		`{"max_steps":400,"preset":"grid"}`:    1250,
		`{"max_steps":400,"preset":"classic"}`: 0,
	} {
		if got := resolve(t, request).WithBudget(0, 1000).DecaySteps; got != want {
			t.Errorf("%s: the decay became %d, want %d", request, got, want)
		}
	}
}

func TestSettingsFollowFromThoseGiven(t *testing.T) {
	s, _ := OfPreset("spatial")
	for request, want := range map[string][3]int64{
		`{"max_games":5}`:                                   {5, 0, s.DecaySteps},
		`{"max_steps":80}`:                                  {0, 80, 116},
		`{"max_steps":70,"decay_steps":9}`:                  {0, 70, 9},
		`{"width":30}`:                                      {0, s.MaxSteps * 3 / 2, s.DecaySteps * 3 / 2},
		`{"width":64}`:                                      {0, s.MaxSteps * 2, s.DecaySteps * 2},
		`{"width":30,"max_steps":400}`:                      {0, 400, 580},
		`{"preset":"grid","max_steps":400}`:                 {0, 400, 500},
		`{"preset":"classic","max_steps":70}`:               {0, 70, 0},
		`{"preset":"classic","max_steps":70,"max_games":5}`: {5, 70, 0},
	} {
		if c := resolve(t, request); [3]int64{c.MaxGames, c.MaxSteps, c.DecaySteps} != want {
			t.Errorf("%s: games, steps and decay are %d, %d and %d, want %v", request, c.MaxGames, c.MaxSteps, c.DecaySteps, want)
		}
	}
}

func TestASettingInOneUnitReplacesThePresetsInTheOther(t *testing.T) {
	c := resolve(t, `{"preset":"rays","max_steps":9,"checkpoint_every_steps":9,"target_every_updates":9,"epsilon_steps":9}`)
	if c.MaxGames+c.CheckpointEveryGames+c.TargetEveryGames+c.EpsilonGames != 0 {
		t.Errorf("got %+v", c)
	}
}

func TestGivenPracticeSizesReplaceThePresetsBoards(t *testing.T) {
	c := resolve(t, `{"practice_share":0.5,"practice_sizes":[60]}`)
	if width, height := c.BoardOf(1); width != 12 || height != 12 {
		t.Errorf("the practice board is %dx%d", width, height)
	}
}

func TestCheckpointsFollowAShortBudget(t *testing.T) {
	if c := resolve(t, `{"max_steps":150000}`); c.CheckpointEverySteps != 15_000 {
		t.Errorf("the period is %d moves", c.CheckpointEverySteps)
	}
	if c := resolve(t, `{"max_games":300}`); c.CheckpointEveryGames != 30 {
		t.Errorf("the period is %d games", c.CheckpointEveryGames)
	}
}

func TestGivenEvalGamesAreAllPlayed(t *testing.T) {
	for request, want := range map[string]bool{`{}`: true, `{"eval_games":50}`: false, `{"eval_games":50,"eval_ends_early":true}`: true} {
		if got := resolve(t, request).EvalEndsEarly; got != want {
			t.Errorf("%s: eval_ends_early is %v", request, got)
		}
	}
}

func TestARefusalNamesTheSettingPastALimit(t *testing.T) {
	for request, field := range map[string]string{
		`{"gamma":2}`:                                         "gamma",
		`{"hidden":[-1]}`:                                     "hidden[0]",
		`{"blind_to":["lane"]}`:                               "blind_to[0]",
		`{"practice_boards":["5X7","3x9"]}`:                   "practice_boards[1]",
		`{"curriculum_sizes":[6]}`:                            "curriculum_steps",
		`{"preset":"classic","train_every":4}`:                "train_every",
		`{"preset":"classic","target_tau":0.1}`:               "target_tau",
		`{"max_steps":0}`:                                     "max_games",
		`{"eval_games":5}`:                                    "eval_games",
		`{"hidden":[4096,4096]}`:                              "hidden",
		`{"replay_size":10}`:                                  "replay_size",
		`{"replay_size":10000000}`:                            "replay_size",
		`{"batch_size":65536,"hidden":[4096,1,4096],"lag":0}`: "batch_size",
		`{"batch_size":8192,"hidden":[1024,1024],"lag":64}`:   "batch_size",
	} {
		_, err := Parse([]byte(request), nil)
		if refusal, ok := errors.AsType[*fault.Error](err); !ok || refusal.Field != field {
			t.Errorf("%s: got %v, want a refusal of %s", request, err, field)
		}
	}
}

func TestEverySettingIsDescribed(t *testing.T) {
	for _, s := range Settings() {
		bounded := s.Min != nil && s.Max != nil || len(s.Enum) > 0 || s.Type == "boolean" || s.Type == "string" || s.Items == "string"
		if s.Name == "" || s.Type == "" || s.Doc == "" || s.Group == "" || !bounded {
			t.Errorf("%+v lacks a name, type, doc or bounds", s)
		}
	}
}

func TestAStoredConfigGainsDefaultsAndLosesNothing(t *testing.T) {
	want := resolve(t, `{"hidden":[],"practice_sizes":[10]}`)
	data, _ := want.Stored()
	if got, err := FromStored(data); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v (%v), want %+v", got, err, want)
	}
	if got, _ := FromStored([]byte(`{"gamma":0.5}`)); got.Gamma != 0.5 || got.NStep != 1 {
		t.Errorf("without n_step, got %+v", got)
	}
	for _, unreadable := range []string{`{"discount":0.5}`, `{"version":99}`} {
		if _, err := FromStored([]byte(unreadable)); err == nil {
			t.Errorf("read %s", unreadable)
		}
	}
}

func TestConfigsDoNotShareTheirDefaultLists(t *testing.T) {
	for _, stored := range []string{`{"practice_sizes":[1,2]}`, `{}`} {
		c, _ := FromStored([]byte(stored))
		c.PracticeSizes[0] = 3
		if next, _ := FromStored([]byte(`{}`)); !reflect.DeepEqual(next.PracticeSizes, []int{50, 70}) {
			t.Errorf("after %s the default is %v", stored, next.PracticeSizes)
		}
	}
}
