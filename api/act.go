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
	player, err := s.resolvePlayer(r.Context(), "policy", request.Policy)
	if err != nil {
		return err
	}
	if err := reserveReply(w, request.replyBytes()); err != nil {
		return err
	}
	switch {
	case request.State != nil:
		decision, err := play.OnState(player, request.State)
		return reply(w, &actReply{player.Name, decision}, err)
	case request.Board != nil:
		decision, err := play.OnBoard(player, *request.Board, request.Explain)
		return reply(w, &actReply{player.Name, decision}, err)
	case request.States != nil:
		decisions, err := play.OnStates(r.Context(), s.engine.Cores, player, request.States)
		return reply(w, &actBatchReply{player.Name, decisions}, err)
	default:
		decisions, err := play.OnBoards(r.Context(), s.engine.Cores, player, request.Boards, request.Explain)
		return reply(w, &actBatchReply{player.Name, decisions}, err)
	}
}

// replyBytes is about the memory that a batch's decisions and their JSON take.
func (a *actRequest) replyBytes() int64 {
	each := int64(300)
	if a.Explain {
		each = 2500
	}
	return each * int64(len(a.Boards)+len(a.States))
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
