package builtin

import (
	"context"
	"testing"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/cores"
	"github.com/snakeq/snakeq/engine/eval"
	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/training"
)

func TestGridLearnsToWinOnASmallBoard(t *testing.T) {
	c, err := config.Parse([]byte(`{"preset": "grid", "seed": 1, "width": 6, "height": 6, "max_steps": 1500000, "eval_games": 0}`), nil)
	if err != nil {
		t.Fatal(err)
	}
	var checkpoints []policy.Policy
	run, err := training.New(c, nil)
	for err == nil && !run.Done() {
		var report training.Report
		if report, err = run.Advance(c.Cores()); report.Checkpoint != nil {
			checkpoints = append(checkpoints, report.Checkpoint.Policy)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	winRate := func(p policy.Policy) float64 {
		e, err := eval.Evaluate(context.Background(), p, eval.Options{Games: 200, Width: 6, Height: 6}, cores.NewBudget(2))
		if err != nil {
			t.Fatal(err)
		}
		return e.WinRate
	}
	if first, last := winRate(checkpoints[0]), winRate(checkpoints[len(checkpoints)-1]); first > 0.2 || last < 0.8 {
		t.Errorf("it won %.0f%% of games at first and %.0f%% at last, want at most 20%% and at least 80%%", 100*first, 100*last)
	}
}
