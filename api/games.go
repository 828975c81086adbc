package api

import (
	"cmp"
	"math/rand/v2"
	"net/http"

	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/play"
	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/snake"
	"github.com/snakeq/snakeq/engine/valid"
)

const (
	// maxGameWeightBytes bounds the weights that live games keep in memory.
	maxGameWeightBytes = 256 << 20
	// traceFrameBytes is about the memory that a frame of a trace and its JSON take.
	traceFrameBytes = 40
)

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

// or fills in the omitted sides from the board that a policy was trained for.
func (size boardSize) or(origin policy.Origin) (width, height int) {
	width, height = origin.Board()
	return *cmp.Or(size.Width, &width), *cmp.Or(size.Height, &height)
}

// gameChoice names a new game, for /games and for its picture alike.
type gameChoice struct {
	boardSize
	Seed           *uint64 `json:"seed" validate:"omitnil,seed"`
	EvaluationGame *int    `json:"evaluation_game" validate:"omitnil,min=1,max=10000"`
}

func (c gameChoice) setup(player play.Player) (play.Setup, error) {
	setup := play.Setup{Seed: seedOrDraw(c.Seed), Player: player}
	setup.Width, setup.Height = c.or(player.Origin)
	if c.EvaluationGame != nil {
		if c.Seed == nil {
			return setup, fault.Refuse("seed", "is missing; evaluation_game needs the seed that its evaluation reported")
		}
		setup.EvaluationGame = *c.EvaluationGame
	}
	return setup, nil
}

type gameRequest struct {
	gameChoice
	Board       *snake.Board `json:"board"`
	Policy      string       `json:"policy"`
	Observation string       `json:"observation"`
	Explain     bool         `json:"explain"`
}

func (s *server) createGame(w http.ResponseWriter, r *http.Request) error {
	var request gameRequest
	switch err := readRequest(w, r, &request); {
	case err != nil:
		return err
	case request.Board != nil && request.boardSize != (boardSize{}):
		return fault.Refuse("board", "has its own width and height; give either a board, or width and height")
	case request.Board != nil && request.EvaluationGame != nil:
		return fault.Refuse("board", "and evaluation_game are given together; a game of an evaluation starts on a new board")
	}
	player, err := s.resolvePlayer(r.Context(), "policy", request.Policy)
	if err != nil {
		return err
	}
	setup, err := request.setup(player)
	if err != nil {
		return err
	}
	setup.Board = request.Board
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
	player, err := s.resolvePlayer(r.Context(), "policy", request.Policy)
	if err != nil {
		return err
	}
	view, err := game.HandTo(player, request.Explain)
	return reply(w, view, err)
}

func (s *server) deleteGame(w http.ResponseWriter, r *http.Request) error {
	return replyDeleted(w, s.games.Delete(pathID(r)))
}

type stepRequest struct {
	Action    *snake.Action    `json:"action"`
	Direction *snake.Direction `json:"direction"`
	Steps     int              `json:"steps" validate:"min=1,max=100000"`
	Policy    string           `json:"policy"`
	FromStep  *int             `json:"from_step" validate:"omitnil,min=0"`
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
	var newPlayer *play.Player
	if request.Policy != "" {
		player, err := s.resolvePlayer(r.Context(), "policy", request.Policy)
		if err != nil {
			return err
		}
		newPlayer = &player
	}
	if request.Trace {
		if err := reserveReply(w, traceFrameBytes*int64(request.Steps)); err != nil {
			return err
		}
	}
	step, err := game.Step(r.Context(), play.Order{
		Action: request.Action, Direction: request.Direction, PlayerSteps: request.Steps, Trace: request.Trace, Explain: request.Explain,
		FromStep: request.FromStep, PlayerRef: request.Policy,
	}, newPlayer)
	return reply(w, &step, err)
}
