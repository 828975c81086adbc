package engine

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/snakeq/snakeq/engine/fault"
)

const retryInterval = 2 * time.Second

// saveStatus writes runs that are not training. On a full disk even that can fail; the engine then
// answers from memory until it succeeds, so that a dead run never shows as running.
func (e *Engine) saveStatus(runs ...Run) {
	if len(runs) == 0 {
		return
	}
	if e.store.UpdateRuns(context.Background(), runs...) == nil {
		e.markSaved(runs...)
		return
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, run := range runs {
		e.unsaved[run.ID] = run.derived()
	}
}

func (e *Engine) markSaved(runs ...Run) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, run := range runs {
		delete(e.unsaved, run.ID)
	}
}

func (e *Engine) unsavedRuns() map[string]Run {
	e.mu.Lock()
	defer e.mu.Unlock()
	return maps.Clone(e.unsaved)
}

// checkSaved refuses to call a run stopped while a restart would still find it unfinished.
func (e *Engine) checkSaved(ids []string) error {
	unsaved := e.unsavedRuns()
	for _, id := range ids {
		if run, ok := unsaved[id]; ok {
			return fault.Errorf(fault.Unavailable, "run %s is %s, but the database cannot be written; snakeq keeps trying, and a restart before then would continue the run",
				id, run.Status)
		}
	}
	return nil
}

// retryUnsaved keeps trying to write the statuses that saveStatus could not, for the last time at Close.
func (e *Engine) retryUnsaved() {
	for e.lifetime.Err() == nil {
		select {
		case <-time.After(retryInterval):
		case <-e.lifetime.Done():
		}
		e.control.Lock()
		runs := slices.Collect(maps.Values(e.unsavedRuns()))
		// A run that has a job may be writing a newer status itself.
		e.saveStatus(slices.DeleteFunc(runs, func(run Run) bool { return e.job(run.ID) != nil })...)
		e.control.Unlock()
	}
}
