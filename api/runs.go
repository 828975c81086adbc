package api

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/snakeq/snakeq/engine/runs"
)

const maxWait = time.Hour

func (s *server) readRun(w http.ResponseWriter, r *http.Request) (runs.Spec, error) {
	var fields runFields
	if err := readJSON(w, r, maxBody, &fields); err != nil {
		return runs.Spec{}, err
	}
	return s.resolveRun(r.Context(), fields)
}

// previewRun says what POST /runs would train.
func (s *server) previewRun(w http.ResponseWriter, r *http.Request) error {
	spec, err := s.readRun(w, r)
	return reply(w, map[string]any{"config": spec.Config}, err)
}

func (s *server) createRun(w http.ResponseWriter, r *http.Request) error {
	spec, err := s.readRun(w, r)
	if err != nil {
		return err
	}
	run, err := s.engine.Runs.Create(r.Context(), spec)
	if err != nil {
		return err
	}
	return replyCreated(w, "/runs/"+run.ID, run)
}

func (s *server) listRuns(w http.ResponseWriter, r *http.Request) error {
	q := queryOf(r)
	filter := runs.Filter{
		Status: runs.Status(strings.ToLower(q.Get("status"))), Sweep: q.Get("sweep"), Search: q.Get("q"), After: q.Get("after"), Limit: q.pageLimit(),
	}
	if q.err != nil {
		return q.err
	}
	return s.replyInTurn(w, r, func(ctx context.Context) (any, error) { return s.engine.Runs.List(ctx, filter) })
}

func (s *server) getRun(w http.ResponseWriter, r *http.Request) error {
	q := queryOf(r)
	wait := q.duration("wait", maxWait)
	if q.err != nil {
		return q.err
	}
	if wait > 0 {
		ctx, cancel := untilShutdown(r)
		defer cancel()
		// A wait that a shutdown cuts short still gets the run, below.
		if run, err := s.engine.Runs.Wait(ctx, pathID(r), wait); ctx.Err() == nil {
			return reply(w, run, err)
		}
	}
	return s.replyInTurn(w, r, func(ctx context.Context) (any, error) { return s.engine.Runs.Run(ctx, pathID(r)) })
}

func (s *server) stopRun(w http.ResponseWriter, r *http.Request) error {
	if err := readNoFields(w, r); err != nil {
		return err
	}
	if err := s.engine.Runs.Stop(r.Context(), pathID(r)); err != nil {
		return err
	}
	run, err := s.engine.Runs.Run(r.Context(), pathID(r))
	return reply(w, run, err)
}

func (s *server) resumeRun(w http.ResponseWriter, r *http.Request) error {
	var budget runs.Budget
	if err := readRequest(w, r, &budget); err != nil {
		return err
	}
	run, err := s.engine.Runs.Resume(r.Context(), pathID(r), budget)
	return reply(w, run, err)
}

func (s *server) deleteRun(w http.ResponseWriter, r *http.Request) error {
	return replyDeleted(w, s.engine.Runs.Delete(r.Context(), pathID(r)))
}

func (s *server) listCheckpoints(w http.ResponseWriter, r *http.Request) error {
	return s.replyInTurn(w, r, func(ctx context.Context) (any, error) {
		checkpoints, err := s.engine.Runs.Checkpoints(ctx, pathID(r))
		return map[string]any{"checkpoints": checkpoints}, err
	})
}
