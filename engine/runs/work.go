package runs

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/training"
)

var errStopRequested = errors.New("stop requested")

// work takes an active job to its next resting state.
func (s *Scheduler) work(ctx context.Context, j *job, run Run) {
	run, err := s.markRunning(j, run)
	if err == nil {
		run, err = s.record(ctx, j, run)
	}
	if fault.KindOf(err) == fault.Unavailable {
		run = run.ended(Stopped, err)
	} else if err != nil {
		run = run.ended(Failed, err)
	}
	saved := err == nil || s.save(run)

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

func (s *Scheduler) markRunning(j *job, run Run) (Run, error) {
	defer close(j.started)
	run.Status = Running
	if run.StartedAt == nil {
		run.StartedAt = new(Now())
	}
	splices := run.noteBuild()
	if err := s.store.UpdateRuns(context.Background(), run); err != nil {
		return run, err
	}
	if splices {
		s.log.Warn("run goes on under other numerics, so it will differ from an undisturbed one", "run", run.ID, "steps", run.Steps)
	}
	s.publish(j, run)
	s.log.Info("run started", "run", run.ID, "preset", run.Config.Preset, "games", run.Games)
	return run, nil
}

// record has the worker train a run, and stores what it reports and its final status. An error means that
// the store failed, and comes with the run as it was last stored.
func (s *Scheduler) record(ctx context.Context, j *job, run Run) (Run, error) {
	point, err := s.store.ResumePoint(context.Background(), run.ID)
	if err != nil {
		return run, err
	}
	ctx, abandon := context.WithCancel(ctx)
	defer abandon()
	recorder := s.newRecorder(j, run, point.Retention, abandon)

	end, err := func() (_ Ending, err error) {
		defer s.containPanic(run.ID, &err)
		return s.options.Worker.Train(ctx, run.assignment(point), recorder)
	}()
	return recorder.close(end.Snapshot, func(run Run) Run {
		switch {
		case err != nil:
			return run.ended(Failed, err)
		case end.Done:
			return run.ended(Completed, nil)
		case errors.Is(context.Cause(ctx), errStopRequested):
			return run.ended(Stopped, nil)
		default: // the scheduler is closing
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

// containPanic, when deferred, turns a panic into an error of that run alone.
func (s *Scheduler) containPanic(id string, err *error) {
	if cause := recover(); cause != nil {
		s.log.Error("run panicked", "run", id, "panic", cause, "stack", string(debug.Stack()))
		// A panic from the trainer's other goroutine carries its stack, which is for the log alone.
		summary, _, _ := strings.Cut(fmt.Sprint(cause), "\n")
		*err = fmt.Errorf("the run panicked: %s", summary)
	}
}

// save writes the status of runs that are not training, and reports whether it could.
func (s *Scheduler) save(runs ...Run) bool {
	if len(runs) == 0 {
		return true
	}
	err := s.store.UpdateRuns(context.Background(), runs...)
	if err != nil {
		s.log.Error("a run's status could not be stored", "run", runs[0].ID, "status", runs[0].Status, "runs", len(runs), "error", err)
	}
	return err == nil
}

const retryInterval = 2 * time.Second

// retryUnsaved keeps trying to store the statuses that a full disk refused, for the last time at Close.
func (s *Scheduler) retryUnsaved() {
	for s.lifetime.Err() == nil {
		select {
		case <-time.After(retryInterval):
		case <-s.lifetime.Done():
		}
		s.control.Lock()
		var runs []Run
		s.mu.Lock()
		for _, j := range s.jobs {
			if j.phase == unsaved {
				runs = append(runs, j.run)
			}
		}
		s.mu.Unlock()
		if len(runs) > 0 && s.store.UpdateRuns(context.Background(), runs...) == nil {
			s.finishAll(runs, true)
		}
		s.control.Unlock()
	}
}

// finishAll ends the jobs of runs that are not training. The caller holds s.control.
func (s *Scheduler) finishAll(runs []Run, saved bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, run := range runs {
		s.finish(s.jobs[run.ID], run, saved)
	}
	s.dispatch()
}
