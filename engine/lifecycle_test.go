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
)

const (
	queued    = engine.Queued
	running   = engine.Running
	stopped   = engine.Stopped
	completed = engine.Completed
)

func TestSummaryCountsOnlyWholeGamesOnTheTargetBoard(t *testing.T) {
	r := newRig(t, engine.Options{})
	config := small(1500)
	config.Width, config.Height, config.ParallelGames, config.PracticeShare, config.RestartShare = 10, 10, 8, 0.5, 0.5
	run := r.run(r.train(config))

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
	equal(t, "games in the curve", must(r.Curve(ctx, run.ID, 1))[0].Count, int64(len(whole)))
	equal(t, "progress", run.Progress, 1)
	equal(t, "counters", []int64{r.Stats().Games, r.Stats().Steps}, []int64{run.Games, run.Steps})
	equal(t, "steps of the last evaluation", run.LatestEvaluation.Steps, run.Steps)
}

func TestScorePages(t *testing.T) {
	r := newRig(t, engine.Options{})
	id := r.train(small(20))
	first := must(r.Scores(ctx, id, 0, 10))
	last := must(r.Scores(ctx, id, *first.NextAfter, 10))
	equal(t, "both pages", append(first.Scores, last.Scores...), r.scores(id))
	equal(t, "cursor of the last page", last.NextAfter, nil)
	equal(t, "past the end", must(r.Scores(ctx, id, 1<<63-1, 10)), engine.ScorePage{Scores: []engine.Score{}})
	wantError(t, errorOf(r.Scores(ctx, id, 0, engine.MaxScorePage+1)), fault.Invalid, "limit")
	wantError(t, errorOf(r.Scores(ctx, "run_none", 0, 0)), fault.NotFound, "run_none")
}

func TestRunsQueueInOrderAndKeepItAcrossARestart(t *testing.T) {
	options := engine.Options{Cores: 1, MaxQueued: 3}
	r := newRig(t, options)
	ids := []string{r.start(endless()), r.start(endless()), r.start(endless()), r.start(endless())}
	r.wantStatuses(ids, running, queued, queued, queued)
	wantError(t, errorOf(r.CreateRun(ctx, engine.RunSpec{Config: endless()})), fault.AtCapacity, "limit is 3")
	equal(t, "runs after the refusal", must(r.Runs(ctx, engine.RunFilter{})).Total, 4)

	must(r.StopRun(ctx, ids[1]))
	r.wantStatuses(ids, running, stopped, queued, queued)
	time.Sleep(2 * time.Millisecond) // the queue's order is stored to the millisecond
	must(r.ResumeRun(ctx, ids[1], engine.Budget{}))
	r.restart(options)
	r.wantStatuses(ids, running, queued, queued, queued)
	for _, next := range []int{0, 2, 3, 1} {
		eventually(t, "the next run starts", func() bool { return r.run(ids[next]).Status == running })
		equal(t, "status after a stop", must(r.StopRun(ctx, ids[next])).Status, stopped)
	}
}

func TestRunsWaitForMemory(t *testing.T) {
	r := newRig(t, engine.Options{Cores: 4, MaxMemory: endless().MemoryBytes() * 3 / 2})
	ids := []string{r.start(endless()), r.start(small(10))}
	r.wantStatuses(ids, running, queued)
	large := endless()
	large.ReplaySize = 1_000_000
	wantError(t, errorOf(r.CreateRun(ctx, engine.RunSpec{Config: large})), fault.Invalid, "memory")
	must(r.StopRun(ctx, ids[0]))
	r.await(ids[1], completed)
}

func TestLeaveUnfinishedStartsOnlyWhatIsAskedFor(t *testing.T) {
	r := newRig(t, engine.Options{Cores: 2})
	ids := []string{r.start(endless()), r.start(endless()), r.start(endless())}
	r.restart(engine.Options{Cores: 2, LeaveUnfinished: true})
	r.train(small(10))
	r.wantStatuses(ids, queued, queued, queued)
	must(r.ResumeRun(ctx, ids[1], engine.Budget{}))
	must(r.StopRun(ctx, ids[2]))
	r.wantStatuses(ids, queued, running, stopped)
	r.restart(engine.Options{Cores: 2})
	r.wantStatuses(ids, running, running, stopped)
}

func TestWrongStatesAreRefused(t *testing.T) {
	r := newRig(t, engine.Options{Cores: 1})
	done := r.train(small(20))
	active, waiting := r.start(endless()), r.start(endless())
	resume := func(id string, budget engine.Budget) error { return errorOf(r.ResumeRun(ctx, id, budget)) }

	wantError(t, r.DeleteRun(ctx, active), fault.Conflict, "stop it first")
	wantError(t, resume(active, engine.Budget{}), fault.Conflict, "already running")
	wantError(t, resume(waiting, engine.Budget{}), fault.Conflict, "already queued")
	wantError(t, resume(done, engine.Budget{}), fault.Conflict, "raise max_games")
	wantError(t, resume(done, engine.Budget{MaxGames: new(int64(10))}), fault.Invalid, "above 20")
	wantError(t, resume(done, engine.Budget{MaxGames: new(int64(40)), MaxSteps: new(int64(1))}), fault.Invalid, "max_steps")
	wantError(t, resume(done, engine.Budget{MaxGames: new(int64(0))}), fault.Invalid, "both 0")
	equal(t, "budget after the refusals", r.run(done).Config.MaxGames, 20)
	equal(t, "a completed run after a stop", must(r.StopRun(ctx, done)).Status, completed)
	equal(t, "a run after a short wait", must(r.WaitRun(ctx, active, time.Millisecond)).Status, running)

	check(r.DeleteRun(ctx, waiting))
	wantError(t, r.DeleteRun(ctx, waiting), fault.NotFound, waiting)
	equal(t, "queue", r.Stats().Queued, 0)
}

func TestEventsEndWithTheRunAndNeverStallIt(t *testing.T) {
	r := newRig(t, engine.Options{Cores: 1})
	blocker, id := r.start(endless()), r.start(small(200))
	events := must(r.Subscribe(ctx, id))
	must(r.Subscribe(ctx, id)) // never read
	leaving, leave := context.WithCancel(ctx)
	left := must(r.Subscribe(leaving, id))
	leave()
	for range left {
	}
	must(r.StopRun(ctx, blocker))

	var statuses []engine.Status
	var checkpoints []int
	for event := range events {
		switch event.Type {
		case engine.EventStatus:
			statuses = append(statuses, event.Data.(engine.Run).Status)
		case engine.EventCheckpoint:
			checkpoints = append(checkpoints, event.Data.(engine.Checkpoint).Number)
		}
	}
	equal(t, "statuses", statuses, []engine.Status{queued, running, completed})
	equal(t, "checkpoints", checkpoints, []int{1, 2, 3, 4})
	equal(t, "a late listener's event", (<-must(r.Subscribe(ctx, id))).Data.(engine.Run).Status, completed)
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
					_, err = r.StopRun(ctx, ids[n])
				case 1:
					_, err = r.ResumeRun(ctx, ids[n], engine.Budget{})
				case 2:
					_, err = r.Resolve(ctx, ids[n])
				case 3:
					err = r.DeleteRun(ctx, ids[n%2])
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
			must(r.ResumeRun(ctx, id, engine.Budget{}))
		}
		r.wantSameRuns(r.await(id, completed).ID, undisturbed)
	}
}

func TestMemoryAndGoroutinesStayFlatOver500Runs(t *testing.T) {
	r := newRig(t, engine.Options{})
	config := small(3)
	config.EvalGames = 0
	after := func(runs int) (heap int64, goroutines int) {
		for range runs {
			r.train(config)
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
