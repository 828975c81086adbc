package api

import (
	"net/http"

	"github.com/snakeq/snakeq/engine/eval"
)

type evaluateRequest struct {
	Policy string  `json:"policy"`
	Games  int     `json:"games" validate:"min=1,max=10000"`
	Seed   *uint64 `json:"seed" validate:"omitnil,seed"`
	boardSize
}

type evaluateReply struct {
	Policy string `json:"policy"`
	eval.Evaluation
	Seed uint64 `json:"seed"`
}

func (s *server) evaluate(w http.ResponseWriter, r *http.Request) error {
	request := evaluateRequest{Games: 100}
	if err := readRequest(w, r, &request); err != nil {
		return err
	}
	ctx, cancel := untilShutdown(r)
	defer cancel()
	policy, err := s.resolve(ctx, "policy", request.Policy)
	if err != nil {
		return err
	}
	options := eval.Options{Games: request.Games, Seed: seedOrDraw(request.Seed)}
	options.Width, options.Height = s.sizeFor(ctx, policy, request.boardSize)
	evaluation, err := s.engine.Evaluate(ctx, policy, options)
	return reply(w, evaluateReply{policy.Name, evaluation, options.Seed}, err)
}
