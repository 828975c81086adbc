package runs

import (
	"cmp"
	"context"
	"errors"
	"runtime/debug"
	"time"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/cores"
	"github.com/snakeq/snakeq/engine/nn/learner"
	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/training"
)

// Worker trains runs in the process that it is in.
type Worker interface {
	// Train goes on until the run is done or ctx ends. An error means that the run has failed for good.
	Train(ctx context.Context, assignment Assignment, sink Sink) (Ending, error)
}

// Assignment is all that a worker needs to know.
type Assignment struct {
	RunID    string
	Config   config.Config // as the run began
	Changes  []training.Change
	Snapshot *Snapshot      // nil to begin at the start
	Start    *policy.Policy // nil for random weights
}

// Sink takes what a worker produces. A worker may report again what an earlier one did.
type Sink interface {
	// Add takes a report and the time that it took. It waits while the disk is too far behind.
	Add(report training.Report, took time.Duration)
	// AddSnapshot takes the state after all that was reported, and the time for which that paused training.
	AddSnapshot(snapshot *Snapshot, took time.Duration)
}

// Ending is where a worker left a run.
type Ending struct {
	Done     bool
	Snapshot *Snapshot // nil to keep the one before
}

// LocalWorker trains in this process.
type LocalWorker struct {
	Cores *cores.Budget
	// SnapshotInterval bounds the work that a crash costs. By default it is 9 seconds.
	SnapshotInterval time.Duration
}

const largeRun = 128 << 20

// stopGrace is how long a stop waits for a round to end. A longer one is given up, and played again on resuming.
const stopGrace = time.Second

// snapshotBytesPerSecond spaces out snapshots so large that they would slow the run.
const snapshotBytesPerSecond = 8 << 20

// Train implements Worker.
func (w LocalWorker) Train(ctx context.Context, a Assignment, sink Sink) (Ending, error) {
	// What a large run left behind, and then this one's snapshot, must make room before more is asked of the system.
	freeGarbage := func() {
		if a.Config.MemoryBytes() > largeRun {
			debug.FreeOSMemory()
		}
	}
	freeGarbage()
	run, err := a.open()
	if err != nil {
		return Ending{}, err
	}
	a.Snapshot = nil
	freeGarbage()
	run.Expect(a.Changes)
	interrupt := run.Interrupter()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(stopGrace, interrupt) })()

	last, interval := time.Now(), cmp.Or(w.SnapshotInterval, 9*time.Second)
	nextSnapshot := last.Add(interval)
	var failure error
	_ = w.Cores.Run(ctx, a.Config.Cores(), func(threads int) (done bool, _ error) {
		var report training.Report
		report, failure = run.Advance(threads)
		if errors.Is(failure, learner.ErrInterrupted) {
			return false, failure
		}
		took := time.Since(last)
		last = last.Add(took)
		if sink.Add(report, took); failure == nil && last.After(nextSnapshot) {
			snapshot := run.Snapshot()
			sink.AddSnapshot(NewSnapshot(snapshot), time.Since(last))
			nextSnapshot = time.Now().Add(max(interval, time.Duration(len(snapshot)/snapshotBytesPerSecond)*time.Second))
		}
		return run.Done(), failure
	})
	if errors.Is(failure, learner.ErrInterrupted) {
		return Ending{}, nil
	} else if failure != nil {
		return Ending{}, failure
	}
	return Ending{run.Done(), NewSnapshot(run.Snapshot())}, nil
}

func (a Assignment) open() (*training.Run, error) {
	switch {
	case a.Snapshot != nil:
		snapshot, err := a.Snapshot.Bytes()
		if err != nil {
			return nil, err
		}
		return training.Restore(a.Config, snapshot)
	case a.Start != nil:
		return training.New(a.Config, a.Start.Network)
	}
	return training.New(a.Config, nil)
}
