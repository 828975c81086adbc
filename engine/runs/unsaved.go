package runs

import (
	"context"
	"time"
)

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
