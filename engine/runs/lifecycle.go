package runs

import (
	"cmp"
	"context"
	"slices"

	"github.com/snakeq/snakeq/engine/fault"
)

// Stop returns once the runs have ended and their state is on disk. One that has ended is left as it is.
func (s *Scheduler) Stop(ctx context.Context, ids ...string) error {
	s.control.Lock()
	s.mu.Lock()
	training := s.jobsIn(ids, active)
	for _, j := range training {
		j.stopping = true
		j.cancel(ErrStopRequested)
	}
	var stopped []Run
	for _, j := range s.jobsIn(ids, parked, waiting) {
		j.phase, stopped = parked, append(stopped, j.run.ended(Stopped, nil))
	}
	s.mu.Unlock()
	s.finishAll(stopped, s.save(stopped...))
	s.ticketsChanged.raise()
	s.control.Unlock()

	for _, j := range training {
		select {
		case <-j.ended:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	// A run is not stopped while a restart would still find it unfinished.
	s.mu.Lock()
	defer s.mu.Unlock()
	if jobs := s.jobsIn(ids, unsaved); len(jobs) > 0 {
		return fault.Errorf(fault.Unavailable, "run %s is %s, but the database cannot be written; snakeq keeps trying, and a restart before then would continue the run",
			jobs[0].run.ID, jobs[0].run.Status)
	}
	return nil
}

// Budget raises a run's limits, which count from its start. A nil field stays as it is, and 0 lifts that limit.
type Budget struct {
	MaxGames *int64 `json:"max_games"`
	MaxSteps *int64 `json:"max_steps"`
}

// Resume continues a stopped run, or a completed one with a larger budget, exactly where it ended.
func (s *Scheduler) Resume(ctx context.Context, id string, budget Budget) (Run, error) {
	s.control.Lock()
	defer s.control.Unlock()
	run, phase, err := s.runAndPhase(ctx, id)
	switch {
	case err != nil:
		return Run{}, err
	case run.Status == Failed:
		return Run{}, fault.Errorf(fault.Conflict, "run %s failed and cannot be resumed, but a new run can start from one of its checkpoints", id)
	case phase == waiting || phase == active:
		return Run{}, fault.Errorf(fault.Conflict, "run %s is already %s", id, run.Status)
	}
	c, games, steps := &run.Config, run.Config.MaxGames, run.Config.MaxSteps
	if err := cmp.Or(raise("max_games", &games, budget.MaxGames, run.Games), raise("max_steps", &steps, budget.MaxSteps, run.Steps)); err != nil {
		return Run{}, err
	}
	if games != c.MaxGames || steps != c.MaxSteps {
		run.Earlier = append(slices.Clip(run.Earlier), EarlierConfig{*c, run.Steps})
		*c, run.Test = c.WithBudget(games, steps), nil
	}
	if run.Status == Completed && c.Progress(run.Games, run.Steps) >= 1 {
		spent := "max_steps"
		if c.MaxGames > 0 && run.Games >= c.MaxGames {
			spent = "max_games"
		}
		return Run{}, fault.Errorf(fault.Conflict, "run %s has spent its budget, at %d games and %d steps: raise %s to resume it", id, run.Games, run.Steps, spent)
	}
	if err := s.requeue(ctx, run); err != nil {
		return Run{}, err
	}
	return s.Run(ctx, id)
}

func raise(field string, limit, wanted *int64, spent int64) error {
	if wanted == nil || *wanted == *limit {
		return nil
	}
	if floor := max(*limit, spent); *wanted != 0 && *wanted <= floor {
		return fault.Refuse(field, "counts from the start of the run and can only be raised: it must be above %d, not %d", floor, *wanted)
	}
	*limit = *wanted
	return nil
}

// ResumeStopped queues again those of the runs that are stopped: all of them, or none.
func (s *Scheduler) ResumeStopped(ctx context.Context, ids ...string) error {
	s.control.Lock()
	defer s.control.Unlock()
	var stopped []Run
	for _, id := range ids {
		if run, err := s.Run(ctx, id); err != nil {
			return err
		} else if run.Status == Stopped {
			stopped = append(stopped, run)
		}
	}
	return s.requeue(ctx, stopped...)
}

// requeue puts all of the runs at the back of the queue, or none. The caller holds s.control.
func (s *Scheduler) requeue(ctx context.Context, runs ...Run) error {
	if err := s.checkRoom(len(runs)); err != nil {
		return err
	}
	now := Now()
	for i := range runs {
		run := &runs[i]
		if err := s.check(Spec{Config: run.Config}); err != nil {
			return err
		}
		run.Status, run.Error, run.QueuedAt, run.EndedAt = Queued, nil, now, nil
	}
	if err := s.store.UpdateRuns(ctx, runs...); err != nil {
		return err
	}
	s.enqueue(runs...)
	return nil
}

// Delete deletes a run that is not running, with all that it stored.
func (s *Scheduler) Delete(ctx context.Context, id string) error {
	return s.DeleteAll([]string{id}, func() error { return s.store.DeleteRun(ctx, id) })
}

// DeleteAll calls erase, which must delete the runs from the store, unless one of them is running.
func (s *Scheduler) DeleteAll(ids []string, erase func() error) error {
	s.control.Lock()
	defer s.control.Unlock()
	s.mu.Lock()
	defer s.mu.Unlock()
	if training := s.jobsIn(ids, active); len(training) > 0 {
		return fault.Errorf(fault.Conflict, "run %s is running: stop it first", training[0].run.ID)
	}
	queued := s.jobsIn(ids, waiting)
	for _, j := range queued {
		j.phase = deleting
	}
	s.mu.Unlock()
	err := s.policies.Change(erase, ids...)
	s.mu.Lock()

	defer s.dispatch()
	for _, j := range queued {
		j.phase = waiting
	}
	if err == nil {
		for _, j := range s.jobsIn(ids, parked, waiting, unsaved) {
			s.finish(j, j.run, true)
		}
		s.ticketsChanged.raise()
	}
	return err
}
