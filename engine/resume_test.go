package engine_test

import (
	"context"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/snakeq/snakeq/engine"
	"github.com/snakeq/snakeq/engine/cores"
	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/runs"
)

var errDiskFull = fault.Errorf(fault.Unavailable, "the disk is full")

func TestALargerBudgetContinuesTheSameRun(t *testing.T) {
	r := newRig(t, engine.Options{})
	c := small(100)
	c.EvalRatio = 1000 // so that the checkpoint at 100 games is evaluated in both
	id := r.train(c)
	c.MaxGames = 200
	must(r.Runs.Resume(ctx, id, runs.Budget{MaxGames: &c.MaxGames}))
	r.wantSameRuns(r.await(id, completed).ID, r.train(c))
}

// crashAt lets a run store a snapshot and then more history, and fails every write after that.
func crashAt(r *rig) {
	var commitsSinceSnapshot atomic.Int32
	r.store.beforeWrite(func(batch *runs.Batch) error {
		switch {
		case commitsSinceSnapshot.Load() >= 2:
			return errDiskFull
		case batch != nil && commitsSinceSnapshot.Load() == 1 && len(batch.Scores) > 0:
			batch.Snapshot = nil
			commitsSinceSnapshot.Store(2)
		case batch != nil && commitsSinceSnapshot.Load() == 1:
			batch.Snapshot = nil
		case batch != nil && batch.Snapshot != nil:
			commitsSinceSnapshot.Store(1)
		}
		return nil
	})
}

func TestAFailedWriteStopsTheRunWhichReplaysFromItsSnapshot(t *testing.T) {
	r := newRig(t, engine.Options{Worker: runs.LocalWorker{Cores: cores.NewBudget(2), SnapshotInterval: 30 * time.Millisecond}})
	crashAt(r)
	c := small(0)
	c.MaxSteps, c.CheckpointEveryGames = 1e12, 3
	id := r.start(c)

	run := r.await(id, stopped)
	equal(t, "reason", reason(run), "the disk is full")
	before := r.scores(id)
	equal(t, "games", run.Games, int64(len(before)))
	// Not even the status could be written, and yet no list shows the run as running.
	equal(t, "stored status", must(r.store.Run(ctx, id)).Status, running)
	equal(t, "running runs", must(r.Runs.List(ctx, runs.Filter{Status: running})).Total, 0)
	equal(t, "stopped runs", must(r.Runs.List(ctx, runs.Filter{Status: stopped})).Runs, []runs.Run{run})
	wantError(t, errorOf(r.Runs.Resume(ctx, id, runs.Budget{})), fault.Unavailable, "full")

	r.store.beforeWrite(nil)
	eventually(t, "the status is stored", func() bool { return must(r.store.Run(ctx, id)).Status == stopped })
	c.MaxGames = run.Games + 200
	equal(t, "error after resuming", must(r.Runs.Resume(ctx, id, runs.Budget{MaxGames: &c.MaxGames})).Error, nil)
	r.await(id, completed)
	if !reflect.DeepEqual(r.scores(id)[:len(before)], before) {
		t.Error("history changed")
	}
	r.wantSameRuns(id, r.train(c))
}

func TestAStopSucceedsOnlyOnceItIsOnDisk(t *testing.T) {
	r := newRig(t, engine.Options{Cores: 1})
	active, waiting := r.start(endless()), r.start(endless())
	r.store.beforeWrite(func(*runs.Batch) error { return errDiskFull })
	for _, id := range []string{waiting, active} {
		wantError(t, errorOf(r.stop(id)), fault.Unavailable, "cannot be written")
	}
	r.store.beforeWrite(nil)
	for _, id := range []string{waiting, active} {
		eventually(t, "the stop succeeds", func() bool { return errorOf(r.stop(id)) == nil })
	}
	r.restart(engine.Options{})
	r.wantStatuses([]string{waiting, active}, stopped, stopped)
}

func TestARunThatLostItsLastSnapshotStillEndsOnItsFinalWeights(t *testing.T) {
	r := newRig(t, engine.Options{})
	r.store.beforeWrite(func(batch *runs.Batch) error {
		if batch != nil {
			batch.Snapshot = nil
		}
		return nil
	})
	id := r.train(small(60))
	must(r.Runs.Resume(ctx, id, runs.Budget{MaxGames: new(int64(70))}))
	r.await(id, completed)
	equal(t, "latest", must(r.Policies.Resolve(ctx, id+"@latest")).Name, id+"@3")
	equal(t, "weights", r.weights(id+"@latest"), r.weights(r.train(small(70))+"@latest"))
}

func TestASlowDiskHoldsTrainingBackAndLosesNothing(t *testing.T) {
	r := newRig(t, engine.Options{})
	c := small(2*runs.MaxPendingScores + 1000)
	c.Width, c.Height, c.Hidden, c.UpdateEachMove, c.BatchEvery = 4, 4, nil, false, "move"
	c.ParallelGames, c.Epsilon, c.EpsilonGames, c.CheckpointEveryGames = 256, 1, 0, 0
	var largest, commits atomic.Int64
	r.store.beforeWrite(func(batch *runs.Batch) error {
		if batch != nil {
			largest.Store(max(largest.Load(), int64(len(batch.Scores))))
			if commits.Add(1) == 1 {
				time.Sleep(2 * time.Second)
			}
		}
		return nil
	})
	id := r.train(c)
	equal(t, "games in the curve", must(r.Runs.Curve(ctx, id, 1))[0].Count, c.MaxGames)
	t.Logf("the largest batch had %d games", largest.Load())
	if largest.Load() > runs.MaxPendingScores+10_000 {
		t.Error("training ran too far ahead")
	}
}

func TestADivergingRunFailsAndItsCheckpointsStillAct(t *testing.T) {
	r := newRig(t, engine.Options{})
	c := small(1000)
	c.LearningRate, c.UpdateEachMove, c.CheckpointEveryGames, c.CheckpointEverySteps = 1e30, false, 0, 1
	id := r.start(c)
	if run := r.await(id, runs.Failed); !strings.Contains(reason(run), "NaN or infinite") {
		t.Errorf("the reason is %q", reason(run))
	}
	if !must(r.Policies.Resolve(ctx, id+"@1")).Network.Finite() {
		t.Error("the first checkpoint is not finite")
	}
	wantError(t, errorOf(r.Runs.Resume(ctx, id, runs.Budget{})), fault.Conflict, "failed")
}

// panicky is a worker that panics on a run of 12 games.
type panicky struct{ runs.LocalWorker }

func (w panicky) Train(ctx context.Context, a runs.Assignment, sink runs.Sink) (runs.Ending, error) {
	if a.Config.MaxGames == 12 {
		panic("while training")
	}
	return w.LocalWorker.Train(ctx, a, sink)
}

func TestAPanicFailsOnlyItsRun(t *testing.T) {
	r := newRig(t, engine.Options{Cores: 2, Worker: panicky{runs.LocalWorker{Cores: cores.NewBudget(2)}}})
	bystander := r.start(endless())

	r.store.beforeWrite(func(batch *runs.Batch) error {
		if batch != nil && batch.Run.Config.MaxGames == 11 {
			panic("while storing")
		}
		return nil
	})
	for _, id := range []string{r.start(small(12)), r.start(small(11))} {
		if run := r.await(id, runs.Failed); !strings.Contains(reason(run), "panicked") {
			t.Errorf("the reason is %q", reason(run))
		}
	}
	r.train(small(10))
	r.wantStatuses([]string{bystander}, running)
}
