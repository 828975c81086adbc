package engine_test

import (
	"context"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/snakeq/snakeq/engine"
	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/runs"
)

const (
	queued    = runs.Queued
	running   = runs.Running
	stopped   = runs.Stopped
	completed = runs.Completed
)

func TestSummaryCountsOnlyWholeGamesOnTheTargetBoard(t *testing.T) {
	r := newRig(t, engine.Options{})
	c := small(1500)
	c.Width, c.Height, c.ParallelGames, c.PracticeShare, c.RestartShare = 10, 10, 8, 0.5, 0.5
	run := r.run(r.train(c))

	scores := r.scores(run.ID)
	var whole []int
	for i, score := range scores {
		if score.Game != int64(i+1) {
			t.Fatalf("game %d is numbered %d", i+1, score.Game)
		}
		if score.StartScore == 0 && score.Width == 10 && score.Height == 10 {
			whole = append(whole, score.Score)
		}
	}
	if len(whole) <= 100 || len(whole) == len(scores) {
		t.Fatalf("%d of %d games are whole, which tests nothing", len(whole), len(scores))
	}
	recent := 0
	for _, score := range whole[len(whole)-100:] {
		recent += score
	}
	equal(t, "games", run.Games, int64(len(scores)))
	equal(t, "best score", run.BestScore, slices.Max(whole))
	equal(t, "mean score", run.MeanScore, float64(recent)/100)
	equal(t, "games in the curve", must(r.Runs.Curve(ctx, run.ID, 1))[0].Count, int64(len(whole)))
	equal(t, "progress", run.Progress, 1)
	equal(t, "counters", []int64{r.Runs.Stats().Games, r.Runs.Stats().Steps}, []int64{run.Games, run.Steps})
	equal(t, "steps of the last evaluation", run.LatestEvaluation.Steps, run.Steps)
}

func TestScorePages(t *testing.T) {
	r := newRig(t, engine.Options{})
	id := r.train(small(20))
	first := must(r.Runs.Scores(ctx, id, 0, 10))
	last := must(r.Runs.Scores(ctx, id, *first.NextAfter, 10))
	equal(t, "both pages", append(first.Scores, last.Scores...), r.scores(id))
	equal(t, "cursor of the last page", last.NextAfter, nil)
	equal(t, "past the end", must(r.Runs.Scores(ctx, id, 1<<63-1, 10)), runs.ScorePage{Scores: []runs.Score{}})
	wantError(t, errorOf(r.Runs.Scores(ctx, id, 0, runs.MaxScorePage+1)), fault.Invalid, "limit")
	wantError(t, errorOf(r.Runs.Scores(ctx, "run_none", 0, 0)), fault.NotFound, "run_none")
}

func TestRunsQueueInOrderAndKeepItAcrossARestart(t *testing.T) {
	options := engine.Options{Cores: 1, MaxQueued: 3}
	r := newRig(t, options)
	ids := []string{r.start(endless()), r.start(endless()), r.start(endless()), r.start(endless())}
	r.wantStatuses(ids, running, queued, queued, queued)
	wantError(t, errorOf(r.Runs.Create(ctx, runs.Spec{Config: endless()})), fault.AtCapacity, "limit is 3")
	equal(t, "runs after the refusal", must(r.Runs.List(ctx, runs.Filter{})).Total, 4)

	must(r.stop(ids[1]))
	r.wantStatuses(ids, running, stopped, queued, queued)
	time.Sleep(2 * time.Millisecond) // the queue's order is stored to the millisecond
	must(r.Runs.Resume(ctx, ids[1], runs.Budget{}))
	r.restart(options)
	r.wantStatuses(ids, running, queued, queued, queued)
	for _, next := range []int{0, 2, 3, 1} {
		eventually(t, "the next run starts", func() bool { return r.run(ids[next]).Status == running })
		equal(t, "status after a stop", must(r.stop(ids[next])).Status, stopped)
	}
}

func TestRunsWaitForMemory(t *testing.T) {
	r := newRig(t, engine.Options{Cores: 4, MaxMemory: new(endless()).MemoryBytes() * 3 / 2})
	ids := []string{r.start(endless()), r.start(small(10))}
	r.wantStatuses(ids, running, queued)
	large := endless()
	large.ReplaySize = 2_000_000
	wantError(t, errorOf(r.Runs.Create(ctx, runs.Spec{Config: large})), fault.Invalid, "memory")
	must(r.stop(ids[0]))
	r.await(ids[1], completed)
}

func TestLeaveUnfinishedStartsOnlyWhatIsAskedFor(t *testing.T) {
	r := newRig(t, engine.Options{Cores: 2})
	ids := []string{r.start(endless()), r.start(endless()), r.start(endless())}
	r.restart(engine.Options{Cores: 2, LeaveUnfinished: true})
	r.train(small(10))
	r.wantStatuses(ids, queued, queued, queued)
	must(r.Runs.Resume(ctx, ids[1], runs.Budget{}))
	must(r.stop(ids[2]))
	r.wantStatuses(ids, queued, running, stopped)
	r.restart(engine.Options{Cores: 2})
	r.wantStatuses(ids, running, running, stopped)
}

func TestWrongStatesAreRefused(t *testing.T) {
	r := newRig(t, engine.Options{Cores: 1})
	done := r.train(small(20))
	active, waiting := r.start(endless()), r.start(endless())
	resume := func(id string, budget runs.Budget) error { return errorOf(r.Runs.Resume(ctx, id, budget)) }

	wantError(t, r.Runs.Delete(ctx, active), fault.Conflict, "stop it first")
	wantError(t, resume(active, runs.Budget{}), fault.Conflict, "already running")
	wantError(t, resume(waiting, runs.Budget{}), fault.Conflict, "already queued")
	wantError(t, resume(done, runs.Budget{}), fault.Conflict, "raise max_games")
	wantError(t, resume(done, runs.Budget{MaxGames: new(int64(10))}), fault.Invalid, "above 20")
	wantError(t, resume(done, runs.Budget{MaxGames: new(int64(40)), MaxSteps: new(int64(1))}), fault.Invalid, "max_steps")
	wantError(t, resume(done, runs.Budget{MaxGames: new(int64(0))}), fault.Invalid, "both 0")
	equal(t, "budget after the refusals", r.run(done).Config.MaxGames, 20)
	equal(t, "a completed run after a stop", must(r.stop(done)).Status, completed)
	equal(t, "a run after a short wait", must(r.Runs.Wait(ctx, active, time.Millisecond)).Status, running)

	check(r.Runs.Delete(ctx, waiting))
	wantError(t, r.Runs.Delete(ctx, waiting), fault.NotFound, waiting)
	equal(t, "queue", r.Runs.Stats().Queued, 0)
}

func TestEventsEndWithTheRunAndNeverStallIt(t *testing.T) {
	r := newRig(t, engine.Options{Cores: 1})
	blocker, id := r.start(endless()), r.start(small(200))
	events := must(r.Runs.Subscribe(ctx, id))
	must(r.Runs.Subscribe(ctx, id)) // never read
	leaving, leave := context.WithCancel(ctx)
	left := must(r.Runs.Subscribe(leaving, id))
	leave()
	for range left {
	}
	must(r.stop(blocker))

	var statuses []runs.Status
	var checkpoints []int
	for event := range events {
		switch event.Type {
		case runs.EventStatus:
			statuses = append(statuses, event.Data.(runs.Run).Status)
		case runs.EventCheckpoint:
			checkpoints = append(checkpoints, event.Data.(runs.Checkpoint).Number)
		}
	}
	equal(t, "statuses", statuses, []runs.Status{queued, running, completed})
	equal(t, "checkpoints", checkpoints, []int{1, 2, 3, 4})
	equal(t, "a late listener's event", (<-must(r.Runs.Subscribe(ctx, id))).Data.(runs.Run).Status, completed)
}

func TestConcurrentRequestsLeaveEveryRunConsistent(t *testing.T) {
	r := newRig(t, engine.Options{Cores: 2})
	var ids []string
	for range 6 {
		ids = append(ids, r.start(small(1000)))
	}
	var clients sync.WaitGroup
	for client := range uint64(6) {
		clients.Go(func() {
			random := rand.New(rand.NewPCG(client, 0))
			for range 40 {
				var err error
				switch n := random.IntN(len(ids)); random.IntN(4) {
				case 0:
					_, err = r.stop(ids[n])
				case 1:
					_, err = r.Runs.Resume(ctx, ids[n], runs.Budget{})
				case 2:
					_, err = r.Policies.Resolve(ctx, ids[n])
				case 3:
					err = r.Runs.Delete(ctx, ids[n%2])
				}
				if kind := fault.KindOf(err); err != nil && kind != fault.Conflict && kind != fault.NotFound {
					t.Error(err)
				}
			}
		})
	}
	clients.Wait()
	undisturbed := r.train(small(1000))
	for _, id := range ids[2:] {
		if r.run(id).Status == stopped {
			must(r.Runs.Resume(ctx, id, runs.Budget{}))
		}
		r.wantSameRuns(r.await(id, completed).ID, undisturbed)
	}
}

func TestMemoryAndGoroutinesStayFlatOver500Runs(t *testing.T) {
	r := newRig(t, engine.Options{})
	c := small(3)
	c.EvalGames = 0
	after := func(count int) (heap int64, goroutines int) {
		for range count {
			r.train(c)
		}
		runtime.GC()
		runtime.GC() // what finalizers held
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc), runtime.NumGoroutine()
	}
	heapBefore, goroutinesBefore := after(50)
	heap, goroutines := after(500)
	t.Logf("the heap grew by %d bytes, and goroutines by %d", heap-heapBefore, goroutines-goroutinesBefore)
	if heap-heapBefore > 500<<10 || goroutines-goroutinesBefore > 10 {
		t.Error("something leaks")
	}
}
