package engine

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/snakeq/snakeq/engine/dqn"
	"github.com/snakeq/snakeq/engine/fault"
)

// SweepSpec describes a sweep to create: one run for each variant and seed.
type SweepSpec struct {
	Name     string
	Base     map[string]any   // as the user gave it; only kept to be shown
	Grid     map[string][]any // likewise
	Seeds    []uint64
	Variants []Variant
}

// Variant is one combination of a sweep's grid.
type Variant struct {
	Settings map[string]any // its value for each setting of the grid
	Config   dqn.Config     // each of the sweep's seeds replaces its seed in turn
	From     string
}

// SweepPlan is the part of a sweep that never changes.
type SweepPlan struct {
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
	Status   Status
	Progress float64
	Best     *dqn.Evaluation // nil until the run has one
}

// Sweep is a sweep as it now stands.
type Sweep struct {
	SweepPlan
	Status    Status      `json:"status"`
	Runs      int         `json:"runs"`
	RunsEnded int         `json:"runs_ended"`
	Progress  float64     `json:"progress"`
	Ranking   []SweepRank `json:"ranking"`
	Verdict   string      `json:"verdict"`
}

// SweepPage is a page of sweeps, newest first.
type SweepPage struct {
	Sweeps    []Sweep `json:"sweeps"`
	NextAfter *string `json:"next_after"`
}

// CreateSweep queues all of a sweep's runs, or none. They go seed by seed, so that a ranking appears early.
func (e *Engine) CreateSweep(ctx context.Context, spec SweepSpec) (Sweep, error) {
	count := len(spec.Seeds) * len(spec.Variants)
	switch {
	case count == 0:
		return Sweep{}, fault.Errorf(fault.Invalid, "a sweep needs at least one seed and one combination of settings")
	case count > e.options.MaxQueued:
		return Sweep{}, fault.Invalidf("grid", "grid and seeds make %d runs, and the queue holds at most %d", count, e.options.MaxQueued)
	case len(slices.Compact(slices.Sorted(slices.Values(spec.Seeds)))) < len(spec.Seeds):
		return Sweep{}, fault.Invalidf("seeds", "seeds must all differ: the same seed gives the same run again")
	}
	plan := SweepPlan{ID: newID(sweepPrefix), Name: spec.Name, Base: spec.Base, Grid: spec.Grid, Seeds: spec.Seeds, CreatedAt: now()}
	runs := make([]NewRun, count)
	for v, variant := range spec.Variants {
		plan.Settings = append(plan.Settings, variant.Settings)
		run, err := e.prepare(ctx, RunSpec{Config: variant.Config, From: variant.From})
		if err != nil {
			return Sweep{}, err
		}
		run.SweepID, run.Variant = plan.ID, v
		for s, seed := range spec.Seeds {
			run.ID, run.Config.Seed = newID(runPrefix), seed
			run.Name = strings.Join(strings.Fields(fmt.Sprintf("%s %s seed=%d", spec.Name, describe(variant.Settings), seed)), " ")
			runs[s*len(spec.Variants)+v] = run
		}
	}
	if err := e.submit(ctx, runs, &plan); err != nil {
		return Sweep{}, err
	}
	return e.Sweep(ctx, plan.ID)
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
func (e *Engine) Sweep(ctx context.Context, id string) (Sweep, error) {
	plan, trials, err := e.trials(ctx, id)
	if err != nil {
		return Sweep{}, err
	}
	sweep := Sweep{SweepPlan: plan, Status: Completed, Runs: len(trials), Ranking: rank(plan.Settings, trials)}
	counts := map[Status]int{}
	for _, trial := range trials {
		counts[trial.Status]++
		if trial.Status == Failed {
			trial.Progress = 1
		}
		sweep.Progress += trial.Progress
	}
	sweep.Progress /= float64(max(1, len(trials)))
	sweep.RunsEnded = len(trials) - counts[Queued] - counts[Running]
	switch {
	case counts[Running] > 0:
		sweep.Status = Running
	case counts[Queued] > 0:
		sweep.Status = Queued
	case counts[Stopped] > 0:
		sweep.Status = Stopped
	case counts[Failed] > 0 && counts[Completed] == 0:
		sweep.Status = Failed
	}
	sweep.Verdict = verdict(sweep.Ranking, len(trials)-counts[Completed]-counts[Failed], counts[Failed])
	return sweep, nil
}

func (e *Engine) trials(ctx context.Context, id string) (SweepPlan, []Trial, error) {
	unsaved := e.unsavedRuns()
	plan, trials, err := e.store.Sweep(ctx, id)
	for i, trial := range trials {
		if run, ok := unsaved[trial.RunID]; ok {
			trials[i].Status = run.Status
		}
	}
	return plan, trials, err
}

func (e *Engine) sweepRunIDs(ctx context.Context, id string) ([]string, error) {
	_, trials, err := e.store.Sweep(ctx, id)
	ids := make([]string, len(trials))
	for i, trial := range trials {
		ids[i] = trial.RunID
	}
	return ids, err
}

// Sweeps lists sweeps. after is empty, or the previous page's NextAfter.
func (e *Engine) Sweeps(ctx context.Context, after string, limit int) (SweepPage, error) {
	limit, err := bounded("limit", limit, DefaultPageSize, MaxPageSize)
	if err != nil {
		return SweepPage{}, err
	}
	ids, next, err := e.store.SweepIDs(ctx, after, limit)
	if err != nil {
		return SweepPage{}, err
	}
	page := SweepPage{Sweeps: []Sweep{}, NextAfter: next}
	for _, id := range ids {
		sweep, err := e.Sweep(ctx, id)
		if err == nil {
			page.Sweeps = append(page.Sweeps, sweep)
		} else if fault.KindOf(err) != fault.NotFound {
			return SweepPage{}, err
		}
	}
	return page, nil
}

// StopSweep stops every run of a sweep.
func (e *Engine) StopSweep(ctx context.Context, id string) (Sweep, error) {
	ids, err := e.sweepRunIDs(ctx, id)
	if err != nil {
		return Sweep{}, err
	}
	if err := e.stop(ctx, ids...); err != nil {
		return Sweep{}, err
	}
	return e.Sweep(ctx, id)
}

// ResumeSweep queues the stopped runs of a sweep again.
func (e *Engine) ResumeSweep(ctx context.Context, id string) (Sweep, error) {
	e.control.Lock()
	defer e.control.Unlock()
	ids, err := e.sweepRunIDs(ctx, id)
	if err != nil {
		return Sweep{}, err
	}
	var stopped []Run
	for _, runID := range ids {
		run, err := e.settledRun(ctx, runID)
		if err != nil {
			return Sweep{}, err
		}
		if run.Status == Stopped {
			stopped = append(stopped, run)
		}
	}
	if err := e.requeue(ctx, stopped...); err != nil {
		return Sweep{}, err
	}
	return e.Sweep(ctx, id)
}

// DeleteSweep deletes a sweep and its runs, unless one is running.
func (e *Engine) DeleteSweep(ctx context.Context, id string) error {
	e.control.Lock()
	defer e.control.Unlock()
	ids, err := e.sweepRunIDs(ctx, id)
	if err != nil {
		return err
	}
	err = e.delete(ctx, ids, func() error { return e.store.DeleteSweep(ctx, id) })
	if fault.KindOf(err) == fault.Conflict {
		return fault.Errorf(fault.Conflict, "sweep %s is running: stop it first", id)
	}
	return err
}
