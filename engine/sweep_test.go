package engine_test

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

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

func (r *rig) awaitSweep(id string) sweeps.Sweep {
	check(r.Sweeps.Wait(ctx, id, 2*time.Minute))
	return must(r.Sweeps.Sweep(ctx, id))
}

func TestASweepRanksItsSettingsAcrossARestart(t *testing.T) {
	r := newRig(t, engine.Options{Cores: 1})
	id := must(r.Sweeps.Create(ctx, learningRates(200, []uint64{1, 2, 3, 4}, 1e-9, 1e-2))).ID
	r.restart(engine.Options{})

	sweep := r.awaitSweep(id)
	equal(t, "state", []any{sweep.Status, sweep.Runs, sweep.RunsEnded, sweep.Progress}, []any{completed, 8, 8, 1.0})
	best, mean, final := sweep.Ranking[0], 0.0, 0.0
	for i, runID := range best.RunIDs {
		run := r.run(runID)
		equal(t, "seed", run.Config.Seed, uint64(i+1))
		mean += run.Test.Best.MeanScore / 4
		final += run.Test.Final.MeanScore / 4
		equal(t, "test games", run.Test.Best.Games, 200)
	}
	if math.Abs(*best.MeanScore-mean) > 1e-9 || math.Abs(*best.Final.MeanScore-final) > 1e-9 || !strings.HasPrefix(sweep.Verdict, "learning_rate=0.01 ranks first") {
		t.Errorf("got means of %v and %v, want %v and %v; the verdict is %q", *best.MeanScore, *best.Final.MeanScore, mean, final, sweep.Verdict)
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

func TestMoreSeedsGiveTheSweepThatHadThemFromTheStart(t *testing.T) {
	r := newRig(t, engine.Options{})
	_, _, err := r.Policies.Save(ctx, "start", r.train(small(20)))
	check(err)
	create := func(seeds ...uint64) string {
		spec := learningRates(20, seeds, 0.01, 0.001)
		for i := range spec.Variants {
			spec.Variants[i].Spec = r.from("start", spec.Variants[i].Config)
		}
		return must(r.Sweeps.Create(ctx, spec)).ID
	}
	whole, grown := r.awaitSweep(create(1, 2, 3)), create(1)
	check(r.Policies.Delete(ctx, "start"))

	wantError(t, errorOf(r.Sweeps.AddSeeds(ctx, grown, []uint64{2, 1})), fault.Invalid, "seed 1 twice")
	equal(t, "seeds", must(r.Sweeps.AddSeeds(ctx, grown, []uint64{2, 3})).Seeds, whole.Seeds)
	for i, rank := range r.awaitSweep(grown).Ranking {
		equal(t, "result", []any{rank.Result, rank.Final}, []any{whole.Ranking[i].Result, whole.Ranking[i].Final})
		equal(t, "config", r.run(rank.RunIDs[2]).Config, r.run(whole.Ranking[i].RunIDs[2]).Config)
	}

	for _, rank := range r.awaitSweep(grown).Ranking {
		must(r.Sweeps.AddSeeds(ctx, grown, []uint64{uint64(10 + rank.Rank)}))
		for _, id := range r.awaitSweep(grown).Ranking[0].RunIDs {
			check(r.Runs.Delete(ctx, id))
		}
	}
	wantError(t, errorOf(r.Sweeps.AddSeeds(ctx, grown, []uint64{20})), fault.Conflict, "none to repeat")
}

func TestASweepOfTheFirstReleaseTakesMoreSeeds(t *testing.T) {
	r := &rig{t: t, path: filepath.Join(t.TempDir(), "old.db")}
	check(os.WriteFile(r.path, readGzip("testdata/v1.db.gz"), 0o600))
	r.open(engine.Options{LeaveUnfinished: true})
	t.Cleanup(r.close)
	id := must(r.Sweeps.List(ctx, "", 0)).Sweeps[0].ID
	must(r.Sweeps.AddSeeds(ctx, id, []uint64{3}))
	sweep := r.awaitSweep(id)
	first := sweep.Ranking[0]
	equal(t, "state", []any{sweep.JudgedOn, first.Evaluated, first.Final.Evaluated}, []any{sweeps.OnCheckpoints, 3, 3})
	if !strings.Contains(sweep.Verdict, "the games that chose each best checkpoint") {
		t.Errorf("the verdict is %q", sweep.Verdict)
	}
}
