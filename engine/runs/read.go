package runs

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/snakeq/snakeq/engine/fault"
)

// Page sizes of the lists of runs and sweeps.
const (
	DefaultPageSize = 100
	MaxPageSize     = 1000
)

// Filter selects a page of runs. Its zero value is the first page of all.
type Filter struct {
	Status Status
	Sweep  string
	Search string // text that the name, id or preset contains, in any case
	After  string // the previous page's NextAfter
	Limit  int

	// Runs that pass the test of Status, and runs that fail it, whatever is stored for them.
	Passing, Failing []string
}

// Page is a page of runs, newest first.
type Page struct {
	Runs      []Run   `json:"runs"`
	Total     int     `json:"total"`
	NextAfter *string `json:"next_after"`
}

// Run returns a run.
func (s *Scheduler) Run(ctx context.Context, id string) (Run, error) {
	run, _, err := s.runAndPhase(ctx, id)
	return run, err
}

// runAndPhase gives a run without a job the phase parked.
func (s *Scheduler) runAndPhase(ctx context.Context, id string) (Run, phase, error) {
	if j, ok := s.job(id); ok {
		return j.run, j.phase, nil
	}
	run, err := s.store.Run(ctx, id)
	return run.derived(), parked, err
}

// job returns a copy of a run's job.
func (s *Scheduler) job(id string) (job, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if j := s.jobs[id]; j != nil {
		return *j, true
	}
	return job{}, false
}

// Current brings up to date a run that was read from the store.
func (s *Scheduler) Current(stored Run) Run {
	if j, ok := s.job(stored.ID); ok {
		return j.run
	}
	return stored.derived()
}

// List lists runs.
func (s *Scheduler) List(ctx context.Context, filter Filter) (page Page, err error) {
	if !slices.Contains([]Status{"", Queued, Running, Stopped, Completed, Failed}, filter.Status) {
		return page, fault.Refuse("status", "%.40q is not one of queued, running, stopped, completed, failed", filter.Status)
	}
	if filter.Limit, err = Bounded("limit", filter.Limit, DefaultPageSize, MaxPageSize); err != nil {
		return page, err
	}
	s.mu.Lock()
	for id, j := range s.jobs {
		if j.phase != waiting && j.run.Status == filter.Status {
			filter.Passing = append(filter.Passing, id)
		} else if j.phase != waiting {
			filter.Failing = append(filter.Failing, id)
		}
	}
	s.mu.Unlock()
	page, err = s.store.Runs(ctx, filter)
	for i, run := range page.Runs {
		page.Runs[i] = s.Current(run)
	}
	return page, err
}

// Wait returns a run once it has ended, the timeout has passed or the scheduler has closed.
func (s *Scheduler) Wait(ctx context.Context, id string, timeout time.Duration) (Run, error) {
	if j, ok := s.job(id); ok {
		select {
		case <-j.ended:
		case <-time.After(timeout):
		case <-ctx.Done():
			return Run{}, ctx.Err()
		}
	}
	return s.Run(ctx, id)
}

// Bounded checks a count from a request, where zero asks for the default.
func Bounded(field string, value, byDefault, most int) (int, error) {
	if value < 0 || value > most {
		return 0, fault.Refuse(field, "must be from 1 to %d, not %d", most, value)
	}
	return cmp.Or(value, byDefault), nil
}
