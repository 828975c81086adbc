package api

import (
	"cmp"
	"context"
	"math/rand/v2"
	"net/http"
	"strings"

	"github.com/snakeq/snakeq/engine/catalog"
	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/play"
	"github.com/snakeq/snakeq/engine/snake"
	"github.com/snakeq/snakeq/engine/valid"
)

const defaultSide = 20

func seedOrDraw(seed *uint64) uint64 {
	if seed != nil {
		return *seed
	}
	return rand.Uint64N(valid.SeedLimit)
}

type boardSize struct {
	Width  *int `json:"width" validate:"omitnil,side"`
	Height *int `json:"height" validate:"omitnil,side"`
}

// sizeFor fills in omitted sides: a checkpoint plays on its run's target board.
func (s *server) sizeFor(ctx context.Context, policy catalog.Policy, size boardSize) (width, height int) {
	width, height = defaultSide, defaultSide
	if id, _, isCheckpoint := strings.Cut(policy.Name, "@"); isCheckpoint {
		if run, err := s.engine.Runs.Run(ctx, id); err == nil {
			width, height = run.Config.Width, run.Config.Height
		}
	}
	return *cmp.Or(size.Width, &width), *cmp.Or(size.Height, &height)
}

type gameRequest struct {
	boardSize
	Board       *snake.Board `json:"board"`
	Seed        *uint64      `json:"seed" validate:"omitnil,seed"`
	Policy      string       `json:"policy"`
	Observation string       `json:"observation"`
	Explain     bool         `json:"explain"`
}

func (s *server) createGame(w http.ResponseWriter, r *http.Request) error {
	var request gameRequest
	if err := readRequest(w, r, &request); err != nil {
		return err
	}
	if request.Board != nil && request.boardSize != (boardSize{}) {
		return fault.Refuse("board", "has its own width and height; give either a board, or width and height")
	}
	policy, err := s.resolve(r.Context(), "policy", request.Policy)
	if err != nil {
		return err
	}
	setup := play.Setup{Board: request.Board, Seed: seedOrDraw(request.Seed), Policy: policy}
	setup.Width, setup.Height = s.sizeFor(r.Context(), policy, request.boardSize)
	if request.Observation != "" {
		if setup.Observation, err = observationNamed(request.Observation); err != nil {
			return err
		}
	}
	game, err := s.games.Start(setup)
	if err != nil {
		return err
	}
	view := game.View(request.Explain)
	return replyCreated(w, "/games/"+view.ID, view)
}

func (s *server) getGame(w http.ResponseWriter, r *http.Request) error {
	q := queryOf(r)
	explain := q.flag("explain")
	game, err := s.games.Get(pathID(r))
	if err := cmp.Or(err, q.err); err != nil {
		return err
	}
	return reply(w, game.View(explain), nil)
}

type switchPolicyRequest struct {
	Policy  string `json:"policy" validate:"required"`
	Explain bool   `json:"explain"`
}

func (s *server) switchGamePolicy(w http.ResponseWriter, r *http.Request) error {
	var request switchPolicyRequest
	game, err := s.games.Get(pathID(r))
	if err := cmp.Or(err, readRequest(w, r, &request)); err != nil {
		return err
	}
	policy, err := s.resolve(r.Context(), "policy", request.Policy)
	if err != nil {
		return err
	}
	return reply(w, game.HandTo(policy, request.Explain), nil)
}

func (s *server) deleteGame(w http.ResponseWriter, r *http.Request) error {
	return replyDeleted(w, s.games.Delete(pathID(r)))
}

type stepRequest struct {
	Action    *snake.Action    `json:"action"`
	Direction *snake.Direction `json:"direction"`
	Steps     int              `json:"steps" validate:"min=1,max=100000"`
	Policy    string           `json:"policy"`
	Trace     bool             `json:"trace"`
	Explain   bool             `json:"explain"`
}

func (s *server) stepGame(w http.ResponseWriter, r *http.Request) error {
	request := stepRequest{Steps: 1}
	game, err := s.games.Get(pathID(r))
	if err := cmp.Or(err, readRequest(w, r, &request)); err != nil {
		return err
	}
	switch {
	case request.Action != nil && request.Direction != nil:
		return fault.Refuse("direction", "and action are given together; give just one of them")
	case request.Steps > 1 && (request.Action != nil || request.Direction != nil):
		return fault.Refuse("steps", "counts the policy's moves; leave it out when you give an action or direction")
	}
	order := play.Order{
		Action: request.Action, Direction: request.Direction, PolicySteps: request.Steps, Trace: request.Trace, Explain: request.Explain,
	}
	if request.Policy != "" {
		policy, err := s.resolve(r.Context(), "policy", request.Policy)
		if err != nil {
			return err
		}
		order.Policy = &policy
	}
	step, err := game.Step(r.Context(), order)
	return reply(w, &step, err)
}
