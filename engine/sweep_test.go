package engine_test

import (
	"math"
	"strings"
	"testing"

	"github.com/snakeq/snakeq/engine"
	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/runs"
	"github.com/snakeq/snakeq/engine/sweeps"
)

func learningRates(games int64, seeds []uint64, rates ...float64) sweeps.Spec {
	spec := sweeps.Spec{Name: "rates", Seeds: seeds}
	for _, rate := range rates {
		c := small(games)
		c.LearningRate = rate
		spec.Variants = append(spec.Variants, sweeps.Variant{Settings: map[string]any{"learning_rate": rate}, Spec: runs.Spec{Config: c}})
	}
	return spec
}

func TestASweepRanksItsSettingsAcrossARestart(t *testing.T) {
	r := newRig(t, engine.Options{Cores: 1})
	id := must(r.Sweeps.Create(ctx, learningRates(200, []uint64{1, 2, 3, 4}, 1e-9, 1e-2))).ID
	r.restart(engine.Options{})
	eventually(t, "the sweep ends", func() bool { return must(r.Sweeps.Sweep(ctx, id)).Status.Ended() })

	sweep := must(r.Sweeps.Sweep(ctx, id))
	equal(t, "state", []any{sweep.Status, sweep.Runs, sweep.RunsEnded, sweep.Progress}, []any{completed, 8, 8, 1.0})
	best, mean := sweep.Ranking[0], 0.0
	for i, runID := range best.RunIDs {
		run := r.run(runID)
		equal(t, "seed", run.Config.Seed, uint64(i+1))
		mean += run.BestEvaluation.Evaluation.MeanScore / 4
	}
	if math.Abs(*best.MeanScore-mean) > 1e-9 || !strings.Contains(sweep.Verdict, "next best, learning_rate=1e-9") {
		t.Errorf("got a mean of %v, want %v; the verdict is %q", *best.MeanScore, mean, sweep.Verdict)
	}
	equal(t, "name", r.run(best.RunIDs[0]).Name, "rates learning_rate=0.01 seed=1")
	equal(t, "list", must(r.Sweeps.List(ctx, "", 0)), sweeps.Page{Sweeps: []sweeps.Sweep{sweep}})
}

func TestASweepIsQueuedStoppedAndDeletedAsOne(t *testing.T) {
	r := newRig(t, engine.Options{Cores: 1, MaxQueued: 4})
	count := func(status runs.Status) int { return must(r.Runs.List(ctx, runs.Filter{Status: status})).Total }
	spec := learningRates(1e9, []uint64{1, 2}, 0.1, 0.01)
	id := must(r.Sweeps.Create(ctx, spec)).ID

	wantError(t, errorOf(r.Sweeps.Create(ctx, spec)), fault.AtCapacity, "4 more")
	wantError(t, errorOf(r.Sweeps.Create(ctx, learningRates(1, []uint64{1, 1}, 0.1))), fault.Invalid, "seeds")
	spec.Variants[1].Config.Gamma = 2
	wantError(t, errorOf(r.Sweeps.Create(ctx, spec)), fault.Invalid, "gamma")
	wantError(t, r.Sweeps.Delete(ctx, id), fault.Conflict, "stop it first")
	equal(t, "running and queued", []int{count(running), count(queued), count("")}, []int{1, 3, 4})

	equal(t, "after a stop", []any{must(r.Sweeps.Stop(ctx, id)).Status, count(stopped)}, []any{stopped, 4})
	equal(t, "after resuming", []any{must(r.Sweeps.Resume(ctx, id)).Status, count(queued)}, []any{running, 3})
	must(r.Sweeps.Stop(ctx, id))

	other := must(r.Sweeps.Create(ctx, learningRates(1, []uint64{1}, 0.1))).ID
	first := must(r.Sweeps.List(ctx, "", 1))
	second := must(r.Sweeps.List(ctx, *first.NextAfter, 1))
	equal(t, "pages", []any{first.Sweeps[0].ID, second.Sweeps[0].ID, second.NextAfter == nil}, []any{other, id, true})

	check(r.Sweeps.Delete(ctx, id))
	equal(t, "runs left", count(""), 1)
	wantError(t, errorOf(r.Sweeps.Sweep(ctx, id)), fault.NotFound, id)
}
