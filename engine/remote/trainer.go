package remote

import (
	"context"
	"log/slog"

	"golang.org/x/sync/semaphore"

	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/runs"
)

// Outcome is how an attempt ended for its worker.
type Outcome uint8

const (
	Finished    Outcome = iota // the run needs no more training
	Failed                     // for good, and the server knows
	Unfinished                 // another attempt should go on with it
	Unreachable                // likewise, and this worker cannot reach the server
)

// Trainer is a worker's end: it claims runs, trains them and delivers what they produce. It keeps nothing.
type Trainer struct {
	Server Server
	Self   Worker
	Log    *slog.Logger

	worker    runs.Worker
	maxMemory int64
	memory    *semaphore.Weighted
}

// NewTrainer returns a trainer whose runs need at most maxMemory together. A larger run trains alone.
func NewTrainer(server Server, self Worker, worker runs.Worker, maxMemory int64, log *slog.Logger) *Trainer {
	return &Trainer{server, self, log, worker, maxMemory, semaphore.NewWeighted(maxMemory)}
}

// Attempt trains a ticket's run until it ends. If ctx ends first, the run goes back with its state.
func (t *Trainer) Attempt(ctx context.Context, attempt runs.Attempt) Outcome {
	log, need := t.Log.With("run", attempt.Ticket.RunID), min(max(attempt.Ticket.MemoryBytes, 0), t.maxMemory)
	if t.memory.Acquire(ctx, need) != nil {
		return Unfinished
	}
	defer t.memory.Release(need)

	// A claim that is cut short would leave the server waiting for this worker.
	granted, err := t.Server.Claim(context.WithoutCancel(ctx), Claim{t.Self, attempt})
	if fault.KindOf(err) == fault.NotFound {
		return Finished
	} else if err != nil {
		return lost(log, err)
	}
	id, assignment, err := decodeGrant(granted)
	if err != nil {
		return lost(log, err)
	}

	log.Info("run started", "preset", assignment.Config.Preset, "attempt", attempt.Number)
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	link := newUplink(t.Server, id, stop)
	ending, failure := func() (_ runs.Ending, err error) {
		defer runs.ContainPanic(t.Log, attempt.Ticket.RunID, &err)
		return t.worker.Train(ctx, assignment, link)
	}()
	switch err := link.close(ending, failure); {
	case err != nil:
		return lost(log, err)
	case failure != nil:
		log.Error("run failed", "error", failure)
		return Failed
	case ending.Done:
		log.Info("run completed")
		return Finished
	}
	log.Info("run handed back")
	return Unfinished
}

func lost(log *slog.Logger, cause error) Outcome {
	log.Warn("run given up", "error", cause)
	if kind := fault.KindOf(cause); kind == fault.Conflict || kind == fault.AtCapacity {
		return Unfinished
	}
	return Unreachable
}
