package api

import (
	"bytes"
	"net/http"

	"github.com/snakeq/snakeq/engine/remote"
)

func (s *server) listWorkers(w http.ResponseWriter, _ *http.Request) error {
	return reply(w, s.engine.Workers.Roster(), nil)
}

func (s *server) joinWorker(w http.ResponseWriter, r *http.Request) error {
	var worker remote.Worker
	if err := readJSON(w, r, maxBody, &worker); err != nil {
		return err
	}
	worker.Name = pathName(r)
	queue, err := s.engine.Workers.Join(r.Context(), worker)
	return reply(w, queue, err)
}

func (s *server) removeWorker(w http.ResponseWriter, r *http.Request) error {
	return replyDeleted(w, s.engine.Workers.Leave(r.Context(), pathName(r)))
}

func (s *server) claimRun(w http.ResponseWriter, r *http.Request) error {
	var claim remote.Claim
	if err := readJSON(w, r, maxBody, &claim); err != nil {
		return err
	}
	// A compressed snapshot is about a tenth of what a run needs in memory.
	if err := reserveReply(w, claim.Attempt.Ticket.MemoryBytes/10); err != nil {
		return err
	}
	grant, err := s.engine.Workers.Claim(r.Context(), claim)
	if err != nil {
		return err
	}
	return replyBytes(w, "application/octet-stream", grant)
}

func (s *server) deliverReports(w http.ResponseWriter, r *http.Request) error {
	limit, arrived, err := s.engine.Workers.Expect(pathID(r))
	if err != nil {
		return err
	}
	defer arrived()
	var delivery bytes.Buffer
	if err := readBody(w, r, limit, &delivery); err != nil {
		return err
	}
	receipt, err := s.engine.Workers.Deliver(r.Context(), pathID(r), delivery.Bytes())
	return reply(w, receipt, err)
}
