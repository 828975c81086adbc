package api

import (
	"context"
	"net/http"

	"github.com/snakeq/snakeq/engine/bots"
	"github.com/snakeq/snakeq/engine/catalog"
	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/play"
)

// resolvePlayer finds the policy or bot that a field of the body names.
func (s *server) resolvePlayer(ctx context.Context, field, ref string) (play.Player, error) {
	player, err := play.Find(ctx, s.engine.Policies, ref)
	return player, fault.Blame(field, err)
}

func (s *server) listPolicies(w http.ResponseWriter, r *http.Request) error {
	policies, err := s.engine.Policies.List(r.Context())
	return reply(w, map[string]any{"policies": policies, "bots": bots.All}, err)
}

func (s *server) getPolicy(w http.ResponseWriter, r *http.Request) error {
	info, err := s.engine.Policies.Describe(r.Context(), pathName(r))
	return reply(w, info, err)
}

type savePolicyRequest struct {
	From string `json:"from" validate:"required"`
}

func (s *server) savePolicy(w http.ResponseWriter, r *http.Request) error {
	var request savePolicyRequest
	if err := readRequest(w, r, &request); err != nil {
		return err
	}
	info, created, err := s.engine.Policies.Save(r.Context(), pathName(r), request.From)
	return replySaved(w, info, created, err)
}

func (s *server) deletePolicy(w http.ResponseWriter, r *http.Request) error {
	return replyDeleted(w, s.engine.Policies.Delete(r.Context(), pathName(r)))
}

func replySaved(w http.ResponseWriter, info catalog.Info, created bool, err error) error {
	if err == nil && created {
		return replyCreated(w, "/policies/"+info.Name, info)
	}
	return reply(w, info, err)
}
