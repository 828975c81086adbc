package dqn

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/snakeq/snakeq/engine/nn"
)

// targetOfFirst gives the target of the first of the moves, under a network
// whose Q-values are always 0.5, 2 and -1.
func targetOfFirst(t *testing.T, c Config, moves ...move) float64 {
	t.Helper()
	c.Hidden = nil
	constant, err := nn.FromLayers([]nn.Layer{{In: 11, Out: 3, Weight: make([]float32, 33), Bias: []float32{0.5, 2, -1}}})
	if err != nil {
		t.Fatal(err)
	}
	trainer, err := New(c, constant)
	if err != nil {
		t.Fatal(err)
	}
	defer trainer.Close()
	for _, m := range moves {
		trainer.replay.setMove(position{0, trainer.Ticks}, m)
		trainer.Ticks++
	}
	_, _, targets := trainer.targets([]position{{0, 0}})
	return float64(targets[0])
}

func TestTargets(t *testing.T) {
	oneStep, threeSteps, scaled := classic(), classic(), classic()
	threeSteps.NStep = 3
	scaled.RewardScale = 0.2
	for name, test := range map[string]struct {
		config Config
		moves  []move
		want   float64
	}{
		"a stall bootstraps":        {oneStep, []move{truncated}, 1.8},
		"termination does not":      {oneStep, []move{terminated}, 0},
		"death":                     {oneStep, []move{died | terminated}, -10},
		"food":                      {oneStep, []move{ate, ate}, 11.8},
		"three steps":               {threeSteps, []move{0, ate, ate, ate}, 9 + 8.1 + 0.729*2},
		"up to the present":         {threeSteps, []move{0, ate}, 9 + 0.81*2},
		"up to the game's end":      {threeSteps, []move{0, died | terminated, ate}, -9},
		"up to a win":               {threeSteps, []move{ate, ate | terminated, ate}, 10 + 0.9*10},
		"up to a stall":             {threeSteps, []move{0, truncated, ate}, 0.81 * 2},
		"up to an exploratory move": {threeSteps, []move{explored, 0, explored | died | terminated}, 0.81 * 2},
		"a scaled reward":           {scaled, []move{ate}, 2 + 1.8},
	} {
		if got := targetOfFirst(t, test.config, test.moves...); math.Abs(got-test.want) > 1e-5 {
			t.Errorf("%s: the target is %v, want %v", name, got, test.want)
		}
	}
}

func TestAStallBootstrapsFromItsOwnLastState(t *testing.T) {
	c := classic()
	c.Observation, c.Width, c.Height, c.ReplaySize = "rays", 20, 20, 1000
	trainer := begin(t, c)
	circling, err := nn.FromLayers([]nn.Layer{{In: 17, Out: 3, Weight: make([]float32, 51), Bias: []float32{0, 1, 0}}})
	if err != nil {
		t.Fatal(err)
	}
	const now = 3000
	for tick := range int64(now) {
		trainer.crews[0].play(circling, 0, tick)
	}
	stalls := 0
	for tick := int64(now - 1000); tick < now; tick++ {
		if move(trainer.replay.lanes[0].moves[trainer.replay.index(tick)])&truncated != 0 {
			stalls++
			// Circling repeats every four moves; a new game would look different.
			next, fourEarlier := trainer.replay.follow(position{0, tick}, &c, now).next, trainer.replay.state(position{0, tick - 3})
			if string(next) != string(fourEarlier) {
				t.Errorf("the stall at tick %d leads to the wrong state", tick)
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
	r, random := newReplay(c), rand.New(rand.NewPCG(1, 1))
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
		if p.tick < 80 || p.tick >= 100 || count < 1850 || count > 2150 {
			t.Errorf("%v was drawn %d times, want about 2000 for ticks 80 to 99", p, count)
		}
	}
}

func TestClassicExploresAsPublished(t *testing.T) {
	trainer := begin(t, classic())
	for _, games := range []int64{0, 1, 40, 79, 80, 500} {
		trainer.EndedGames = games
		if want := float64(max(0, 80-games)) / 200; math.Abs(trainer.epsilon()-want) > 1e-12 {
			t.Errorf("after %d games epsilon is %v, want %v", games, trainer.epsilon(), want)
		}
	}
}

func TestUpdateSchedules(t *testing.T) {
	for preset, want := range map[string]func(*Trainer) int64{
		"classic": func(t *Trainer) int64 { return t.Steps() + t.Games() },
		"rays":    func(t *Trainer) int64 { return t.Games() },
		"spatial": func(t *Trainer) int64 { return t.Ticks - int64(t.config.Lag) },
	} {
		trainer := begin(t, small(preset))
		if new(history).finish(t, trainer); trainer.Updates != want(trainer) {
			t.Errorf("%s made %d updates, want %d", preset, trainer.Updates, want(trainer))
		}
	}
}
