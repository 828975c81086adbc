package training

import (
	"cmp"
	"testing"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/curriculum"
	"github.com/snakeq/snakeq/engine/dqn"
	"github.com/snakeq/snakeq/engine/policy"
)

// small shrinks a preset to a run of well under a second that still wraps its replay.
func small(preset string) config.Config {
	c, _ := config.OfPreset(preset)
	c.Width, c.Height, c.Hidden, c.EvalGames = 8, 6, []int{24}, 30
	c.BatchSize = 32
	if c.CurriculumSizes, c.CurriculumSteps = nil, nil; c.Lag > 0 {
		c.ParallelGames, c.ReplaySize, c.OpeningShare, c.EvalGames = 20, 4000, 0.2, 100
		c.MaxSteps, c.DecaySteps, c.CheckpointEverySteps = 30_000, 30_000, 7000
	} else {
		c.ReplaySize, c.MaxGames = 500, 160
	}
	return c
}

func begin(t testing.TB, c config.Config) *Run {
	t.Helper()
	run, err := New(c, nil)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

// history is all that a run reports, in a form that compares.
type history struct {
	Scores      []curriculum.Score
	Checkpoints []Checkpoint
	Weights     [][]byte
	Diagnostics []dqn.Diagnostics
	Test        *Test
	oneCore     bool
}

func (h *history) advance(t testing.TB, run *Run) {
	t.Helper()
	threads := 2
	if h.oneCore {
		threads = 1
	}
	report, err := run.Advance(threads)
	if err != nil {
		t.Fatal(err)
	}
	h.Scores, h.Diagnostics, h.Test = append(h.Scores, report.Scores...), append(h.Diagnostics, report.Diagnostics...), cmp.Or(report.Test, h.Test)
	if c := report.Checkpoint; c != nil {
		weights, err := c.Policy.MarshalBinary()
		if err != nil {
			t.Fatal(err)
		}
		c.Policy = policy.Policy{}
		h.Checkpoints, h.Weights = append(h.Checkpoints, *c), append(h.Weights, weights)
	}
}

func (h *history) finish(t testing.TB, run *Run) *history {
	t.Helper()
	for !run.Done() {
		h.advance(t, run)
	}
	return h
}

func (h *history) finalWeights() []byte { return h.Weights[len(h.Weights)-1] }

func train(t testing.TB, c config.Config) *history {
	t.Helper()
	return new(history).finish(t, begin(t, c))
}

func restore(t testing.TB, c config.Config, snapshot []byte) *Run {
	t.Helper()
	run, err := Restore(c, snapshot)
	if err != nil {
		t.Fatal(err)
	}
	return run
}
