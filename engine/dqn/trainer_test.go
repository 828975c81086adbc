package dqn

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/curriculum"
	"github.com/snakeq/snakeq/engine/nn"
)

const (
	ate        = curriculum.Ate
	died       = curriculum.Died
	terminated = curriculum.Terminated
	truncated  = curriculum.Truncated
)

func classic() config.Config {
	c, _ := config.OfPreset("classic")
	return c
}

func begin(t *testing.T, c config.Config, start *nn.Network) *Trainer {
	t.Helper()
	trainer, err := New(&c, start)
	if err != nil {
		t.Fatal(err)
	}
	return trainer
}

// constant is a network with no hidden layer whose Q-values are always these.
func constant(inputs int, q ...float32) *nn.Network {
	network, _ := nn.FromLayers([]nn.Layer{{In: inputs, Out: 3, Weight: make([]float32, 3*inputs), Bias: q}})
	return network
}

func play(t *testing.T, trainer *Trainer, rounds int) (scores []curriculum.Score) {
	t.Helper()
	for range rounds {
		ended, err := trainer.Round(2)
		if err != nil {
			t.Fatal(err)
		}
		scores = append(scores, ended...)
	}
	return scores
}

// targetOfFirst gives the target of the first of the moves, under a network
// whose Q-values are always 0.5, 2 and -1.
func targetOfFirst(t *testing.T, c config.Config, moves ...curriculum.Events) float64 {
	t.Helper()
	c.Hidden = nil
	trainer := begin(t, c, constant(11, 0.5, 2, -1))
	for _, m := range moves {
		trainer.replay.store(position{0, trainer.VectorSteps}, 0, false, m)
		trainer.VectorSteps++
	}
	b := trainer.batch.load(trainer.replay, []position{{0, 0}}, trainer.VectorSteps)
	trainer.formTargets(b)
	return float64(b.Targets[0])
}

func TestTargets(t *testing.T) {
	oneStep, threeSteps, scaled := classic(), classic(), classic()
	threeSteps.NStep = 3
	scaled.RewardScale = 0.2
	for name, test := range map[string]struct {
		config config.Config
		moves  []curriculum.Events
		want   float64
	}{
		"a stall bootstraps":        {oneStep, []curriculum.Events{truncated}, 1.8},
		"termination does not":      {oneStep, []curriculum.Events{terminated}, 0},
		"death":                     {oneStep, []curriculum.Events{died | terminated}, -10},
		"food":                      {oneStep, []curriculum.Events{ate, ate}, 11.8},
		"three steps":               {threeSteps, []curriculum.Events{0, ate, ate, ate}, 9 + 8.1 + 0.729*2},
		"up to the present":         {threeSteps, []curriculum.Events{0, ate}, 9 + 0.81*2},
		"up to the game's end":      {threeSteps, []curriculum.Events{0, died | terminated, ate}, -9},
		"up to a win":               {threeSteps, []curriculum.Events{ate, ate | terminated, ate}, 10 + 0.9*10},
		"up to a stall":             {threeSteps, []curriculum.Events{0, truncated, ate}, 0.81 * 2},
		"up to an exploratory move": {threeSteps, []curriculum.Events{explored, 0, explored | died | terminated}, 0.81 * 2},
		"a scaled reward":           {scaled, []curriculum.Events{ate}, 2 + 1.8},
	} {
		if got := targetOfFirst(t, test.config, test.moves...); math.Abs(got-test.want) > 1e-5 {
			t.Errorf("%s: the target is %v, want %v", name, got, test.want)
		}
	}
}

func TestAStallBootstrapsFromItsOwnLastState(t *testing.T) {
	c := classic()
	c.Observation, c.Width, c.Height, c.ReplaySize = "rays", 20, 20, 1000
	c.Hidden = nil
	trainer := begin(t, c, constant(17, 0, 1, 0)) // it circles
	const now = 3000
	for ; trainer.VectorSteps < now; trainer.VectorSteps++ {
		trainer.collect(trainer.groups[0], 0)
	}
	stalls, r := 0, trainer.replay
	for step := int64(now - 1000); step < now; step++ {
		if curriculum.Events(r.buffers[0].transitions[r.index(step)])&truncated != 0 {
			stalls++
			// Circling repeats every four moves; a new game would look different.
			if next, fourEarlier := r.nStepSample(position{0, step}, now).next, r.state(position{0, step - 3}); string(next) != string(fourEarlier) {
				t.Errorf("the stall at step %d leads to the wrong state", step)
			}
		}
	}
	if stalls < 2 {
		t.Fatalf("only %d stalls", stalls)
	}
}

func TestBatchesAreDistinctRecentAndUniform(t *testing.T) {
	c := classic()
	c.ParallelGames, c.ReplaySize = 3, 60
	r, random := newReplay(&c), rand.New(rand.NewPCG(1, 1))
	if got := len(r.sample(nil, 30, 4, random)); got != 12 {
		t.Errorf("a batch from 12 transitions has %d", got)
	}
	counts := map[position]int{}
	for range 4000 {
		distinct := map[position]bool{}
		for _, p := range r.sample(nil, 30, 100, random) {
			distinct[p] = true
			counts[p]++
		}
		if len(distinct) != 30 {
			t.Fatalf("a batch of 30 has %d different transitions", len(distinct))
		}
	}
	for p, count := range counts {
		if p.step < 80 || p.step >= 100 || count < 1850 || count > 2150 {
			t.Errorf("%v was drawn %d times, want about 2000 for steps 80 to 99", p, count)
		}
	}
}

func TestClassicExploresAsPublished(t *testing.T) {
	trainer := begin(t, classic(), nil)
	for _, games := range []int64{0, 1, 40, 79, 80, 500} {
		trainer.Games = games
		if want := float64(max(0, 80-games)) / 200; math.Abs(trainer.epsilon()-want) > 1e-12 {
			t.Errorf("after %d games epsilon is %v, want %v", games, trainer.epsilon(), want)
		}
	}
}

func TestUpdateSchedules(t *testing.T) {
	for preset, want := range map[string]func(*Trainer) int64{
		"classic": func(t *Trainer) int64 { return t.Steps() + t.Games },
		"rays":    func(t *Trainer) int64 { return t.Games },
		"spatial": func(t *Trainer) int64 { return t.VectorSteps - int64(t.config.Lag) },
	} {
		c, _ := config.OfPreset(preset)
		c.Width, c.Height, c.Hidden, c.ParallelGames = 4, 4, nil, 1
		trainer := begin(t, c, nil)
		if play(t, trainer, 100); trainer.Updates != want(trainer) || trainer.Updates == 0 {
			t.Errorf("%s made %d updates, want %d", preset, trainer.Updates, want(trainer))
		}
	}
}

func TestTheSizeOfAGroupChangesNothing(t *testing.T) {
	defer func(size int) { groupSize = size }(groupSize)
	c, _ := config.OfPreset("spatial")
	c.Width, c.Height, c.Hidden, c.ParallelGames, c.WarmupSteps = 6, 6, []int{8}, 30, 0
	var want []any
	for _, groupSize = range []int{8, 3, 32} {
		trainer := begin(t, c, nil)
		if got := []any{play(t, trainer, 20), trainer.Policy()}; want == nil {
			want = got
		} else if !reflect.DeepEqual(got, want) {
			t.Errorf("groups of %d give another run", groupSize)
		}
	}
}
