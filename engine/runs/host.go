package runs

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/training"
)

// ErrStopRequested is the cause of a worker's context that a stop ended.
var ErrStopRequested = errors.New("stop requested")

// Host is where a run trains.
type Host struct {
	Worker  *string // its name, unless it is this process
	Version string  // of snakeq there
	// Train is as Worker.Train. If it returns early and the run is not done, the run goes back to the queue.
	Train func(context.Context, Assignment, *Recorder) (Ending, error)
}

// stay is the time for which one host has a run.
type stay struct {
	Host
	started chan struct{} // closed once the run's status says that it left the queue
	over    chan struct{} // closed once the run has ended or is back in the queue
}

// begin takes a job from the queue to a host. The caller holds s.mu.
func (s *Scheduler) begin(j *job, host Host) stay {
	s.leaveQueue(j)
	ctx, cancel := context.WithCancelCause(s.lifetime)
	run, at := j.run, stay{host, make(chan struct{}), make(chan struct{})}
	j.phase, j.cancel = active, cancel
	s.working.Go(func() {
		defer close(at.over)
		defer cancel(nil)
		s.work(ctx, j, run, at)
	})
	return at
}

// work takes an active job to its next resting state.
func (s *Scheduler) work(ctx context.Context, j *job, run Run, at stay) {
	run, err := s.markRunning(j, run, at)
	if err == nil {
		run, err = s.record(ctx, j, run, at.Host)
	}
	if fault.KindOf(err) == fault.Unavailable {
		run = run.ended(Stopped, err)
	} else if err != nil {
		run = run.ended(Failed, err)
	}
	saved := err == nil || s.save(run)
	if run.Status == Queued && s.lifetime.Err() == nil {
		if s.takeBack(j, run) {
			return
		}
		run = run.ended(Stopped, nil)
		saved = s.save(run)
	}

	attributes := []any{"run", run.ID, "status", run.Status, "games", run.Games, "steps", run.Steps}
	if run.Error != nil {
		s.log.Error("run ended", append(attributes, "error", *run.Error)...)
	} else {
		s.log.Info("run ended", attributes...)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.finish(j, run, saved)
	s.dispatch()
}

// takeBack queues a run that its host left unfinished, unless a stop has come in since.
func (s *Scheduler) takeBack(j *job, run Run) bool {
	s.log.Info("run left its worker", "run", run.ID, "games", run.Games, "steps", run.Steps)
	s.mu.Lock()
	defer s.mu.Unlock()
	if !j.stopping {
		s.queueUp(j, run)
	}
	return !j.stopping
}

func (s *Scheduler) markRunning(j *job, run Run, at stay) (Run, error) {
	defer close(at.started)
	run.Status, run.Worker = Running, at.Worker
	if run.StartedAt == nil {
		run.StartedAt = new(Now())
	}
	splices := run.noteBuild(at.Version)
	if err := s.store.UpdateRuns(context.Background(), run); err != nil {
		return run, err
	}
	if splices {
		s.log.Warn("run goes on under other numerics, so it will differ from an undisturbed one", "run", run.ID, "steps", run.Steps)
	}
	s.publish(j, run)
	attributes := []any{"run", run.ID, "preset", run.Config.Preset, "games", run.Games}
	if at.Worker != nil {
		attributes = append(attributes, "worker", *at.Worker)
	}
	s.log.Info("run started", attributes...)
	return run, nil
}

// record has the host train a run, and stores what it reports and its final status. An error means that
// the store failed, and comes with the run as it was last stored.
func (s *Scheduler) record(ctx context.Context, j *job, run Run, host Host) (Run, error) {
	point, err := s.store.ResumePoint(context.Background(), run.ID)
	if err != nil {
		return run, err
	}
	ctx, abandon := context.WithCancel(ctx)
	defer abandon()
	recorder := s.newRecorder(j, run, point.Retention, abandon)

	end, err := func() (_ Ending, err error) {
		defer ContainPanic(s.log, run.ID, &err)
		return host.Train(ctx, run.assignment(point), recorder)
	}()
	return recorder.close(end.Snapshot, func(run Run) Run {
		switch {
		case err != nil:
			return run.ended(Failed, err)
		case end.Done:
			return run.ended(Completed, nil)
		case errors.Is(context.Cause(ctx), ErrStopRequested):
			return run.ended(Stopped, nil)
		default: // the scheduler is closing, or the worker has left
			run.Status = Queued
			return run
		}
	})
}

func (r *Run) assignment(point ResumePoint) Assignment {
	a := Assignment{RunID: r.ID, Config: r.Config, Snapshot: point.Snapshot, Start: point.Start}
	for _, earlier := range slices.Backward(r.Earlier) {
		a.Changes = slices.Insert(a.Changes, 0, training.Change{Steps: earlier.UntilSteps, Config: a.Config})
		a.Config = earlier.Config
	}
	return a
}

// ContainPanic, when deferred, turns a panic into an error of that run alone.
func ContainPanic(log *slog.Logger, id string, err *error) {
	if cause := recover(); cause != nil {
		log.Error("run panicked", "run", id, "panic", cause, "stack", string(debug.Stack()))
		// A panic from the trainer's other goroutine carries its stack, which is for the log alone.
		summary, _, _ := strings.Cut(fmt.Sprint(cause), "\n")
		*err = fmt.Errorf("the run panicked: %s", summary)
	}
}
