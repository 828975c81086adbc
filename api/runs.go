package api

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/snakeq/snakeq/engine"
)

const maxWait = time.Hour

func (s *server) createRun(w http.ResponseWriter, r *http.Request) error {
	var fields runFields
	if err := readJSON(w, r, maxBody, &fields); err != nil {
		return err
	}
	spec, err := s.resolveRun(r.Context(), fields)
	if err != nil {
		return err
	}
	run, err := s.engine.CreateRun(r.Context(), spec)
	if err != nil {
		return err
	}
	return replyCreated(w, "/runs/"+run.ID, run)
}

func (s *server) listRuns(w http.ResponseWriter, r *http.Request) error {
	q := queryOf(r)
	filter := engine.RunFilter{
		Status: engine.Status(strings.ToLower(q.Get("status"))), Sweep: q.Get("sweep"), Search: q.Get("q"), After: q.Get("after"), Limit: q.pageLimit(),
	}
	if q.err != nil {
		return q.err
	}
	return s.replyInTurn(w, r, func(ctx context.Context) (any, error) { return s.engine.Runs(ctx, filter) })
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
		if run, err := s.engine.WaitRun(ctx, pathID(r), wait); ctx.Err() == nil {
			return reply(w, run, err)
		}
	}
	return s.replyInTurn(w, r, func(ctx context.Context) (any, error) { return s.engine.Run(ctx, pathID(r)) })
}

func (s *server) stopRun(w http.ResponseWriter, r *http.Request) error {
	if err := readNoFields(w, r); err != nil {
		return err
	}
	run, err := s.engine.StopRun(r.Context(), pathID(r))
	return reply(w, run, err)
}

type resumeRequest struct {
	MaxGames *int64 `json:"max_games" validate:"omitnil,min=0,max=1000000000"`
	MaxSteps *int64 `json:"max_steps" validate:"omitnil,min=0,max=1000000000000"`
}

func (s *server) resumeRun(w http.ResponseWriter, r *http.Request) error {
	var request resumeRequest
	if err := readRequest(w, r, &request); err != nil {
		return err
	}
	run, err := s.engine.ResumeRun(r.Context(), pathID(r), engine.Budget{MaxGames: request.MaxGames, MaxSteps: request.MaxSteps})
	return reply(w, run, err)
}

func (s *server) deleteRun(w http.ResponseWriter, r *http.Request) error {
	return replyDeleted(w, s.engine.DeleteRun(r.Context(), pathID(r)))
}

func (s *server) listCheckpoints(w http.ResponseWriter, r *http.Request) error {
	return s.replyInTurn(w, r, func(ctx context.Context) (any, error) {
		checkpoints, err := s.engine.Checkpoints(ctx, pathID(r))
		return map[string]any{"checkpoints": checkpoints}, err
	})
}
