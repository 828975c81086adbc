// Package sweeps trains each combination of some settings with several seeds, and ranks the combinations.
package sweeps

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/snakeq/snakeq/engine/eval"
	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/runs"
)

// Store is what sweeps need from a database.
type Store interface {
	CreateSweep(ctx context.Context, plan *Plan, created []runs.NewRun) error
	Sweep(ctx context.Context, id string) (Plan, []Trial, error)
	// SweepIDs lists sweeps newest first. The cursor for the next page is nil on the last.
	SweepIDs(ctx context.Context, after string, limit int) (ids []string, next *string, err error)
	// DeleteSweep deletes its runs too.
	DeleteSweep(ctx context.Context, id string) error
}

// Service is safe for concurrent use.
type Service struct {
	store Store
	runs  *runs.Scheduler
}

// New returns the sweeps of a store.
func New(store Store, scheduler *runs.Scheduler) *Service { return &Service{store, scheduler} }

// Spec describes a sweep to create: one run for each variant and seed.
type Spec struct {
	Name     string
	Base     map[string]any   // as the user gave it; only kept to be shown
	Grid     map[string][]any // likewise
	Seeds    []uint64
	Variants []Variant
}

// Variant is one combination of a sweep's grid.
type Variant struct {
	Settings  map[string]any // its value for each setting of the grid
	runs.Spec                // each of the sweep's seeds replaces its seed in turn
}

// Plan is the part of a sweep that never changes.
type Plan struct {
	ID        string           `json:"id"`
	Name      string           `json:"name"`
	Base      map[string]any   `json:"base"`
	Grid      map[string][]any `json:"grid"`
	Seeds     []uint64         `json:"seeds"`
	Settings  []map[string]any `json:"-"` // by variant
	CreatedAt time.Time        `json:"created_at"`
}

// Trial is what a ranking needs to know of one run.
type Trial struct {
	RunID    string
	Variant  int
	Status   runs.Status
	Progress float64
	Best     *eval.Evaluation // nil until the run has one
}

// Sweep is a sweep as it now stands.
type Sweep struct {
	Plan
	Status    runs.Status `json:"status"`
	Runs      int         `json:"runs"`
	RunsEnded int         `json:"runs_ended"`
	Progress  float64     `json:"progress"`
	Ranking   []Rank      `json:"ranking"`
	Verdict   string      `json:"verdict"`
}

// Page is a page of sweeps, newest first.
type Page struct {
	Sweeps    []Sweep `json:"sweeps"`
	NextAfter *string `json:"next_after"`
}

// Create queues all of a sweep's runs, or none. They go seed by seed, so that a ranking appears early.
func (s *Service) Create(ctx context.Context, spec Spec) (Sweep, error) {
	count := len(spec.Seeds) * len(spec.Variants)
	switch {
	case count == 0:
		return Sweep{}, fault.Errorf(fault.Invalid, "a sweep needs at least one seed and one combination of settings")
	case count > s.runs.MaxQueued():
		return Sweep{}, fault.Invalidf("grid", "grid and seeds make %d runs, and the queue holds at most %d", count, s.runs.MaxQueued())
	case len(slices.Compact(slices.Sorted(slices.Values(spec.Seeds)))) < len(spec.Seeds):
		return Sweep{}, fault.Invalidf("seeds", "seeds must all differ: the same seed gives the same run again")
	}
	plan := Plan{ID: runs.NewID("sweep_"), Name: spec.Name, Base: spec.Base, Grid: spec.Grid, Seeds: spec.Seeds, CreatedAt: runs.Now()}
	for _, variant := range spec.Variants {
		plan.Settings = append(plan.Settings, variant.Settings)
	}
	var specs []runs.Spec
	for _, seed := range spec.Seeds {
		for _, variant := range spec.Variants {
			variant.Config.Seed = seed
			variant.Name = strings.Join(strings.Fields(fmt.Sprintf("%s %s seed=%d", spec.Name, describe(variant.Settings), seed)), " ")
			specs = append(specs, variant.Spec)
		}
	}
	err := s.runs.CreateAll(specs, func(created []runs.NewRun) error {
		for i := range created {
			created[i].SweepID, created[i].Variant = plan.ID, i%len(spec.Variants)
		}
		return s.store.CreateSweep(ctx, &plan, created)
	})
	if err != nil {
		return Sweep{}, err
	}
	return s.Sweep(ctx, plan.ID)
}

// describe writes settings as "gamma=0.9 hidden=[64,64]".
func describe(settings map[string]any) string {
	var words []string
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		value, _ := json.Marshal(settings[name]) // it came from JSON
		words = append(words, name+"="+strings.Trim(string(value), `"`))
	}
	return strings.Join(words, " ")
}

// Sweep returns a sweep with its ranking so far.
func (s *Service) Sweep(ctx context.Context, id string) (Sweep, error) {
	plan, trials, err := s.store.Sweep(ctx, id)
	if err != nil {
		return Sweep{}, err
	}
	for i, trial := range trials {
		trials[i].Status = s.runs.Current(runs.Run{ID: trial.RunID, Status: trial.Status}).Status
	}
	sweep := Sweep{Plan: plan, Status: runs.Completed, Runs: len(trials), Ranking: rank(plan.Settings, trials)}
	counts := map[runs.Status]int{}
	for _, trial := range trials {
		counts[trial.Status]++
		if trial.Status == runs.Failed {
			trial.Progress = 1
		}
		sweep.Progress += trial.Progress
	}
	sweep.Progress /= float64(max(1, len(trials)))
	sweep.RunsEnded = len(trials) - counts[runs.Queued] - counts[runs.Running]
	switch {
	case counts[runs.Running] > 0:
		sweep.Status = runs.Running
	case counts[runs.Queued] > 0:
		sweep.Status = runs.Queued
	case counts[runs.Stopped] > 0:
		sweep.Status = runs.Stopped
	case counts[runs.Failed] > 0 && counts[runs.Completed] == 0:
		sweep.Status = runs.Failed
	}
	sweep.Verdict = verdict(sweep.Ranking, len(trials)-counts[runs.Completed]-counts[runs.Failed], counts[runs.Failed])
	return sweep, nil
}

func (s *Service) runIDs(ctx context.Context, id string) ([]string, error) {
	_, trials, err := s.store.Sweep(ctx, id)
	ids := make([]string, len(trials))
	for i, trial := range trials {
		ids[i] = trial.RunID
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
