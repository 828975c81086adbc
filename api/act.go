package api

import (
	"net/http"
	"strings"

	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/play"
	"github.com/snakeq/snakeq/engine/snake"
)

type actRequest struct {
	Policy  string        `json:"policy"`
	Board   *snake.Board  `json:"board"`
	State   []float32     `json:"state"`
	Boards  []snake.Board `json:"boards"`
	States  [][]float32   `json:"states"`
	Explain bool          `json:"explain"`
}

type actReply struct {
	Policy string `json:"policy"`
	play.Decision
}

type actBatchReply struct {
	Policy  string          `json:"policy"`
	Results []play.Decision `json:"results"`
}

func (s *server) act(w http.ResponseWriter, r *http.Request) error {
	var request actRequest
	if err := readJSON(w, r, maxActBody, &request); err != nil {
		return err
	}
	if err := request.check(); err != nil {
		return err
	}
	policy, err := s.resolve(r.Context(), "policy", request.Policy)
	if err != nil {
		return err
	}
	switch {
	case request.State != nil:
		decision, err := play.OnState(policy, request.State)
		return reply(w, &actReply{policy.Name, decision}, err)
	case request.Board != nil:
		decision, err := play.OnBoard(policy, *request.Board, request.Explain)
		return reply(w, &actReply{policy.Name, decision}, err)
	case request.States != nil:
		decisions, err := play.OnStates(policy, request.States)
		return reply(w, &actBatchReply{policy.Name, decisions}, err)
	default:
		decisions, err := play.OnBoards(policy, request.Boards, request.Explain)
		return reply(w, &actBatchReply{policy.Name, decisions}, err)
	}
}

func (a *actRequest) check() error {
	given := make([]string, 0, 4)
	note := func(field string, isGiven bool) {
		if isGiven {
			given = append(given, field)
		}
	}
	note("board", a.Board != nil)
	note("state", a.State != nil)
	note("boards", a.Boards != nil)
	note("states", a.States != nil)
	switch {
	case len(given) == 0:
		return fault.Refuse("board", "is missing; give one of board, state, boards or states")
	case len(given) > 1:
		return fault.Invalidf(given[1], "%s are given together; give just one of them", strings.Join(given, " and "))
	case a.Explain && (a.State != nil || a.States != nil):
		return fault.Refuse("explain", "describes moves from the real board, which a state does not hold; give board or boards")
	}
	return nil
}
