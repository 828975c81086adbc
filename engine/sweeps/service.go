// Package sweeps trains each combination of some settings with several seeds, and ranks the combinations.
package sweeps

import (
	"context"
	"sync"
	"time"

	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/runs"
)

// Store is what sweeps need from a database.
type Store interface {
	// PutSweep stores a new or changed plan, together with the runs that it adds.
	PutSweep(ctx context.Context, plan *Plan, created []runs.NewRun) error
	// Sweep returns the runs in the order in which they were created.
	Sweep(ctx context.Context, id string) (Plan, []Run, error)
	// SweepIDs lists sweeps newest first. The cursor for the next page is nil on the last.
	SweepIDs(ctx context.Context, after string, limit int) (ids []string, next *string, err error)
	// DeleteSweep deletes its runs too.
	DeleteSweep(ctx context.Context, id string) error
	// StartingWeights returns what a run's start_from named when the run was created, or nil.
	StartingWeights(ctx context.Context, runID string) (*policy.Policy, error)
}

// Service is safe for concurrent use.
type Service struct {
	store Store
	runs  *runs.Scheduler
	// membership is held by whoever must know all the runs of a stored sweep until its write is done.
	membership sync.Mutex
}

// New returns the sweeps of a store.
func New(store Store, scheduler *runs.Scheduler) *Service {
	return &Service{store: store, runs: scheduler}
}

// Page is a page of sweeps, newest first.
type Page struct {
	Sweeps    []Sweep `json:"sweeps"`
	NextAfter *string `json:"next_after"`
}

// Sweep returns a sweep with its ranking so far.
func (s *Service) Sweep(ctx context.Context, id string) (Sweep, error) {
	plan, members, err := s.store.Sweep(ctx, id)
	if err != nil {
		return Sweep{}, err
	}
	for i, run := range members {
		members[i].Status = s.runs.Current(runs.Run{ID: run.ID, Status: run.Status}).Status
	}
	return summarize(plan, members), nil
}

// Wait returns once every run that the sweep now has is over, the timeout has passed or the scheduler has closed.
func (s *Service) Wait(ctx context.Context, id string, timeout time.Duration) error {
	deadline := time.Now().Add(timeout)
	ids, err := s.runIDs(ctx, id)
	for i := 0; err == nil && i < len(ids) && time.Now().Before(deadline); i++ {
		if _, err = s.runs.Wait(ctx, ids[i], time.Until(deadline)); fault.KindOf(err) == fault.NotFound {
			err = nil // it was deleted meanwhile
		}
	}
	return err
}

func (s *Service) runIDs(ctx context.Context, id string) ([]string, error) {
	_, members, err := s.store.Sweep(ctx, id)
	ids := make([]string, len(members))
	for i, run := range members {
		ids[i] = run.ID
	}
	return ids, err
}

// List lists sweeps. after is empty, or the previous page's NextAfter.
func (s *Service) List(ctx context.Context, after string, limit int) (Page, error) {
	limit, err := runs.Bounded("limit", limit, runs.DefaultPageSize, runs.MaxPageSize)
	if err != nil {
		return Page{}, err
	}
	ids, next, err := s.store.SweepIDs(ctx, after, limit)
	if err != nil {
		return Page{}, err
	}
	page := Page{Sweeps: []Sweep{}, NextAfter: next}
	for _, id := range ids {
		sweep, err := s.Sweep(ctx, id)
		if err == nil {
			page.Sweeps = append(page.Sweeps, sweep)
		} else if fault.KindOf(err) != fault.NotFound {
			return Page{}, err
		}
	}
	return page, nil
}

// Stop stops every run of a sweep.
func (s *Service) Stop(ctx context.Context, id string) (Sweep, error) {
	ids, err := s.runIDs(ctx, id)
	if err != nil {
		return Sweep{}, err
	}
	if err := s.runs.Stop(ctx, ids...); err != nil {
		return Sweep{}, err
	}
	return s.Sweep(ctx, id)
}

// Resume queues the stopped runs of a sweep again.
func (s *Service) Resume(ctx context.Context, id string) (Sweep, error) {
	ids, err := s.runIDs(ctx, id)
	if err != nil {
		return Sweep{}, err
	}
	if err := s.runs.ResumeStopped(ctx, ids...); err != nil {
		return Sweep{}, err
	}
	return s.Sweep(ctx, id)
}

// Delete deletes a sweep and its runs, unless one is running.
func (s *Service) Delete(ctx context.Context, id string) error {
	s.membership.Lock()
	defer s.membership.Unlock()
	ids, err := s.runIDs(ctx, id)
	if err != nil {
		return err
	}
	err = s.runs.DeleteAll(ids, func() error { return s.store.DeleteSweep(ctx, id) })
	if fault.KindOf(err) == fault.Conflict {
		return fault.Errorf(fault.Conflict, "sweep %s is running: stop it first", id)
	}
	return err
}
