package engine

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/snakeq/snakeq/engine/dqn"
	"github.com/snakeq/snakeq/engine/fault"
)

// RunSpec describes a run to create.
type RunSpec struct {
	Name   string
	Config dqn.Config // complete, and checked against its validator tags
	From   string     // a policy whose weights the run starts from, or empty
}

// Budget raises a run's limits, which count from its start. A nil field stays as it is, and 0 lifts that limit.
type Budget struct {
	MaxGames *int64 `json:"max_games"`
	MaxSteps *int64 `json:"max_steps"`
}

// CreateRun stores a run, which trains at once if there is room and otherwise waits its turn.
func (e *Engine) CreateRun(ctx context.Context, spec RunSpec) (Run, error) {
	run, err := e.prepare(ctx, spec)
	if err != nil {
		return Run{}, err
	}
	if err := e.submit(ctx, []NewRun{run}, nil); err != nil {
		return Run{}, err
	}
	return e.Run(ctx, run.ID)
}

func (e *Engine) prepare(ctx context.Context, spec RunSpec) (NewRun, error) {
	run := NewRun{Run: Run{
		ID: newID(runPrefix), Name: spec.Name, Config: spec.Config, Status: Queued, CreatedAt: now(),
	}}
	if err := e.checkConfig(spec.Config); err != nil || spec.From == "" {
		return run, err
	}
	start, err := e.Resolve(ctx, spec.From)
	if err != nil {
		return run, err
	}
	sizes := start.Network.Shape()
	hidden := sizes[1 : len(sizes)-1]
	if start.Observation.Name != spec.Config.Observation || !slices.Equal(hidden, spec.Config.Hidden) {
		return run, fault.Invalidf("start_from", "start_from %s has observation %s and hidden %v, but the run has observation %s and hidden %v",
			start.Name, start.Observation.Name, hidden, spec.Config.Observation, spec.Config.Hidden)
	}
	run.StartFrom, run.Start = start.Name, &start.Policy
	return run, nil
}

func (e *Engine) checkConfig(config dqn.Config) error {
	if err := config.Check(); err != nil {
		if bad, ok := errors.AsType[*dqn.ConfigError](err); ok {
			return fault.Invalidf(bad.Field, "%v", bad)
		}
		return err
	}
	if need := config.MemoryBytes(); need > e.options.MaxMemory {
		return fault.Errorf(fault.Invalid, "the run needs %d MiB of memory, and the limit for all runs together is %d MiB: use a smaller replay or network",
			need>>20, e.options.MaxMemory>>20)
	}
	return nil
}

// submit stores and queues all of the runs, or none.
func (e *Engine) submit(ctx context.Context, created []NewRun, sweep *SweepPlan) error {
	e.control.Lock()
	defer e.control.Unlock()
	if err := e.checkRoom(len(created)); err != nil {
		return err
	}
	runs := make([]Run, len(created))
	queuedAt := now()
	for i := range created {
		created[i].QueuedAt = queuedAt
		runs[i] = created[i].Run
	}
	if err := e.store.CreateRuns(ctx, created, sweep); err != nil {
		return err
	}
	e.enqueue(runs...)
	return nil
}

// StopRun returns once the run has ended and its state is on disk. A run that has ended is left as it is.
func (e *Engine) StopRun(ctx context.Context, id string) (Run, error) {
	if err := e.stop(ctx, id); err != nil {
		return Run{}, err
	}
	return e.Run(ctx, id)
}

func (e *Engine) stop(ctx context.Context, ids ...string) error {
	e.control.Lock()
	waiting, training := e.withdraw(ids)
	for _, j := range training {
		j.cancel(errStopRequested)
	}
	stopped := make([]Run, len(waiting))
	for i, j := range waiting {
		stopped[i] = j.run.ended(Stopped, nil)
	}
	e.saveStatus(stopped...)
	e.mu.Lock()
	for i, j := range waiting {
		j.publish(stopped[i])
		e.retire(j)
	}
	e.dispatch()
	e.mu.Unlock()
	e.control.Unlock()

	for _, j := range training {
		select {
		case <-j.done:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return e.checkSaved(ids)
}

// ResumeRun continues a stopped run, or a completed one with a larger budget, exactly where it ended.
func (e *Engine) ResumeRun(ctx context.Context, id string, budget Budget) (Run, error) {
	e.control.Lock()
	defer e.control.Unlock()
	// Asked after the read, this could miss a run that has ended since, whose stale figures would be written back.
	scheduled := e.scheduled(id)
	run, err := e.settledRun(ctx, id)
	if err != nil {
		return Run{}, err
	}
	switch {
	case run.Status == Failed:
		return Run{}, fault.Errorf(fault.Conflict, "run %s failed and cannot be resumed, but a new run can start from one of its checkpoints", id)
	case scheduled && !run.Status.Ended():
		return Run{}, fault.Errorf(fault.Conflict, "run %s is already %s", id, run.Status)
	}
	if err := budget.raise(&run); err != nil {
		return Run{}, err
	}
	if run.Status == Completed && run.Config.Progress(run.Games, run.Steps) >= 1 {
		return Run{}, fault.Errorf(fault.Conflict, "run %s has spent its budget, at %d games and %d steps: raise %s to resume it",
			id, run.Games, run.Steps, spentLimit(run))
	}
	if err := e.requeue(ctx, run); err != nil {
		return Run{}, err
	}
	return e.Run(ctx, id)
}

func (b Budget) raise(run *Run) error {
	return cmp.Or(
		raiseLimit("max_games", &run.Config.MaxGames, b.MaxGames, run.Games),
		raiseLimit("max_steps", &run.Config.MaxSteps, b.MaxSteps, run.Steps))
}

func raiseLimit(field string, limit, wanted *int64, spent int64) error {
	if wanted == nil || *wanted == *limit {
		return nil
	}
	if floor := max(*limit, spent); *wanted != 0 && *wanted <= floor {
		return fault.Invalidf(field, "%s counts from the start of the run and can only be raised: it must be above %d, not %d", field, floor, *wanted)
	}
	*limit = *wanted
	return nil
}

func spentLimit(run Run) string {
	if run.Config.MaxGames > 0 && run.Games >= run.Config.MaxGames {
		return "max_games"
	}
	return "max_steps"
}

// requeue puts all of the runs at the back of the queue, or none. The caller holds e.control.
func (e *Engine) requeue(ctx context.Context, runs ...Run) error {
	if err := e.checkRoom(len(runs)); err != nil {
		return err
	}
	queuedAt := now()
	for i := range runs {
		run := &runs[i]
		if err := e.checkConfig(run.Config); err != nil {
			return err
		}
		run.Status, run.Error, run.QueuedAt, run.EndedAt = Queued, nil, queuedAt, nil
	}
	if err := e.store.UpdateRuns(ctx, runs...); err != nil {
		return err
	}
	e.markSaved(runs...)
	e.enqueue(runs...)
	return nil
}

// DeleteRun deletes a run that is not running, with all that it stored.
func (e *Engine) DeleteRun(ctx context.Context, id string) error {
	e.control.Lock()
	defer e.control.Unlock()
	return e.delete(ctx, []string{id}, func() error { return e.store.DeleteRun(ctx, id) })
}

// delete calls erase unless one of the runs is running. The caller holds e.control.
func (e *Engine) delete(ctx context.Context, ids []string, erase func() error) error {
	for _, id := range ids {
		if _, err := e.settledRun(ctx, id); err != nil {
			return err
		}
	}
	waiting, err := e.reserve(ids)
	if err != nil {
		return err
	}
	err = e.policies.change(erase, ids...)

	e.mu.Lock()
	defer e.mu.Unlock()
	defer e.dispatch()
	for _, j := range waiting {
		j.reserved = false
	}
	if err != nil {
		return err
	}
	for _, j := range waiting {
		e.retire(j)
	}
	for _, id := range ids {
		delete(e.unsaved, id)
	}
	return nil
}

// settledRun reads a run. A final status is visible a moment before its job retires, and a caller
// who acts on that status must not find the job in the way.
func (e *Engine) settledRun(ctx context.Context, id string) (Run, error) {
	for {
		j := e.job(id)
		run, err := e.Run(ctx, id)
		if err != nil || j == nil {
			return run, err
		}
		if run.Status.Ended() {
			<-j.done
		} else if e.job(id) == j {
			return run, nil
		}
	}
}
