package api

import (
	"context"
	"net/http"
)

func (s *server) createSweep(w http.ResponseWriter, r *http.Request) error {
	spec, err := s.readSweep(w, r)
	if err != nil {
		return err
	}
	sweep, err := s.engine.Sweeps.Create(r.Context(), spec)
	if err != nil {
		return err
	}
	return replyCreated(w, "/sweeps/"+sweep.ID, sweep)
}

func (s *server) previewSweep(w http.ResponseWriter, r *http.Request) error {
	spec, err := s.readSweep(w, r)
	if err != nil {
		return err
	}
	preview, err := s.engine.Sweeps.Resolve(spec)
	return reply(w, preview, err)
}

type seedsRequest struct {
	Seeds []uint64 `json:"seeds" validate:"required,min=1,unique,dive,seed"`
}

func (s *server) addSweepSeeds(w http.ResponseWriter, r *http.Request) error {
	var request seedsRequest
	if err := readRequest(w, r, &request); err != nil {
		return err
	}
	sweep, err := s.engine.Sweeps.AddSeeds(r.Context(), pathID(r), request.Seeds)
	return reply(w, sweep, err)
}

func (s *server) listSweeps(w http.ResponseWriter, r *http.Request) error {
	q := queryOf(r)
	limit := q.pageLimit()
	if q.err != nil {
		return q.err
	}
	return s.replyInTurn(w, r, func(ctx context.Context) (any, error) { return s.engine.Sweeps.List(ctx, q.Get("after"), limit) })
}

func (s *server) getSweep(w http.ResponseWriter, r *http.Request) error {
	q := queryOf(r)
	format, wait := q.format("json", "csv"), q.duration("wait", maxWait)
	if q.err != nil {
		return q.err
	}
	if wait > 0 {
		ctx, cancel := untilShutdown(r)
		defer cancel()
		// A wait that a shutdown cuts short still gets the sweep, below.
		if err := s.engine.Sweeps.Wait(ctx, pathID(r), wait); err != nil && ctx.Err() == nil {
			return err
		}
	}
	sweep, err := s.engine.Sweeps.Sweep(r.Context(), pathID(r))
	if err == nil && format == "csv" {
		return writeRanking(w, sweep)
	}
	return reply(w, sweep, err)
}

func (s *server) stopSweep(w http.ResponseWriter, r *http.Request) error {
	if err := readNoFields(w, r); err != nil {
		return err
	}
	sweep, err := s.engine.Sweeps.Stop(r.Context(), pathID(r))
	return reply(w, sweep, err)
}

func (s *server) resumeSweep(w http.ResponseWriter, r *http.Request) error {
	if err := readNoFields(w, r); err != nil {
		return err
	}
	sweep, err := s.engine.Sweeps.Resume(r.Context(), pathID(r))
	return reply(w, sweep, err)
}

func (s *server) deleteSweep(w http.ResponseWriter, r *http.Request) error {
	return replyDeleted(w, s.engine.Sweeps.Delete(r.Context(), pathID(r)))
}
