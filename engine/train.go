package engine

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"
	"time"

	"github.com/snakeq/snakeq/engine/dqn"
	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/nn"
)

const (
	// snapshotInterval bounds the work that a crash costs.
	snapshotInterval = 9 * time.Second
	// snapshotBytesPerSecond spaces out snapshots so large that they would slow the run.
	snapshotBytesPerSecond = 8 << 20
)

// train takes a run from the queue to its next resting state, and returns it as stored.
func (e *Engine) train(ctx context.Context, j *job, run Run) Run {
	defer addThreads(run.Config.Cores())()
	run, err := e.markRunning(j, run)
	if err == nil {
		run, err = e.record(ctx, j, run)
	}
	switch {
	case fault.KindOf(err) == fault.Unavailable:
		run = run.ended(Stopped, err)
		e.saveStatus(run)
	case err != nil:
		run = run.ended(Failed, err)
		e.saveStatus(run)
	}
	attributes := []any{"run", run.ID, "status", run.Status, "games", run.Games, "steps", run.Steps}
	if run.Error != nil {
		e.log.Error("run ended", append(attributes, "error", *run.Error)...)
	} else {
		e.log.Info("run ended", attributes...)
	}
	return run
}

func (e *Engine) markRunning(j *job, run Run) (Run, error) {
	defer close(j.started)
	run.Status = Running
	if run.StartedAt == nil {
		run.StartedAt = new(now())
	}
	if err := e.store.UpdateRuns(context.Background(), run); err != nil {
		return run, err
	}
	e.markSaved(run)
	e.mu.Lock()
	j.publish(run.derived())
	e.mu.Unlock()
	e.log.Info("run started", "run", run.ID, "preset", run.Config.Preset, "games", run.Games)
	return run, nil
}

// record trains a run and stores what it produces, its final status included. An error means that the
// store failed, and comes with the run as it was last stored.
func (e *Engine) record(ctx context.Context, j *job, run Run) (Run, error) {
	point, err := e.store.ResumePoint(context.Background(), run.ID)
	if err != nil {
		return run, err
	}
	ctx, abandon := context.WithCancel(ctx)
	defer abandon()
	recorder := e.newRecorder(j, run, point.Ledger, abandon)

	done, snapshot, err := e.advance(ctx, run, point, recorder)
	return recorder.close(snapshot, func(run Run) Run {
		switch {
		case err != nil:
			return run.ended(Failed, err)
		case done:
			return run.ended(Completed, nil)
		case errors.Is(context.Cause(ctx), errStopRequested):
			return run.ended(Stopped, nil)
		default: // the engine is closing
			run.Status = Queued
			return run
		}
	})
}

// advance trains until the budget is spent or ctx ends, and returns the trainer's last snapshot.
func (e *Engine) advance(ctx context.Context, run Run, point ResumePoint, recorder *recorder) (done bool, snapshot []byte, err error) {
	defer e.containPanic(run.ID, &err)
	trainer, err := openTrainer(run.Config, point)
	if err != nil {
		return false, nil, err
	}
	defer trainer.Close()

	nextSnapshot := time.Now().Add(e.snapshotInterval)
	for !trainer.Done() && ctx.Err() == nil {
		report, err := trainer.Advance()
		recorder.add(report, trainer.Steps())
		if err != nil {
			return false, nil, err
		}
		if time.Now().After(nextSnapshot) {
			snapshot := e.snapshot(trainer)
			recorder.addSnapshot(snapshot)
			nextSnapshot = time.Now().Add(max(e.snapshotInterval, time.Duration(len(snapshot)/snapshotBytesPerSecond)*time.Second))
		}
	}
	return trainer.Done(), e.snapshot(trainer), nil
}

// containPanic, when deferred, turns a panic into an error of that run alone.
func (e *Engine) containPanic(id string, err *error) {
	if cause := recover(); cause != nil {
		e.log.Error("run panicked", "run", id, "panic", cause, "stack", string(debug.Stack()))
		// A panic from the trainer's other goroutine carries its stack, which is for the log alone.
		summary, _, _ := strings.Cut(fmt.Sprint(cause), "\n")
		*err = fmt.Errorf("the run panicked: %s", summary)
	}
}

func (e *Engine) snapshot(trainer *dqn.Trainer) []byte {
	defer addTimeSince(&e.counters.storing, time.Now())
	return trainer.Snapshot()
}

func openTrainer(config dqn.Config, point ResumePoint) (*dqn.Trainer, error) {
	if point.Snapshot != nil {
		return dqn.Restore(config, point.Snapshot)
	}
	var start *nn.Network
	if point.Start != nil {
		start = point.Start.Network
	}
	return dqn.New(config, start)
}
