// Package play puts a policy or a bot to use: it picks moves for boards and raw states,
// explains them, and keeps the live games that clients step.
package play

import (
	"context"
	"errors"
	"fmt"

	"github.com/snakeq/snakeq/engine/cores"
	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/sense"
	"github.com/snakeq/snakeq/engine/snake"
)

// OnState decides on a raw observation.
func OnState(p Player, state []float32) (Decision, error) {
	if !fits(p, state) {
		return Decision{}, refuseState(p, "state", state)
	}
	s := borrowScratch()
	defer s.release()
	var decisions [1]Decision
	err := s.decideRows(p, state, decisions[:])
	return decisions[0], err
}

// OnStates decides on many raw observations at once.
func OnStates(ctx context.Context, budget *cores.Budget, p Player, states [][]float32) ([]Decision, error) {
	for i, state := range states {
		if !fits(p, state) {
			return nil, refuseState(p, fmt.Sprintf("states[%d]", i), state)
		}
	}
	area := func(int) int { return 0 }
	return inPasses(ctx, budget, p, len(states), area, func(s *scratch, first int, decisions []Decision) error {
		width := p.Observation.Width()
		rows := s.stateBuffer(len(decisions) * width)
		for i := range decisions {
			copy(rows[i*width:], states[first+i])
		}
		return s.decideRows(p, rows, decisions)
	})
}

// OnBoard decides on a position. An explanation has the moves, and a policy's overlay.
func OnBoard(p Player, board snake.Board, explain bool) (Decision, error) {
	game, err := snake.FromBoard(board, 0)
	if err != nil {
		return Decision{}, refuseBoard("board", err)
	}
	s := borrowScratch()
	defer s.release()
	return s.decide(p, game, explain)
}

// OnBoards decides on many positions at once. Its explanations have no overlay,
// which can be a thousand times the size of the board that was sent.
func OnBoards(ctx context.Context, budget *cores.Budget, p Player, boards []snake.Board, explain bool) ([]Decision, error) {
	area := func(i int) int { return boards[i].Width * boards[i].Height }
	return inPasses(ctx, budget, p, len(boards), area, func(s *scratch, first int, decisions []Decision) error {
		var headings [rowsPerPass]snake.Direction
		var described [][snake.Actions]sense.Move
		width := p.observation().Width()
		rows := s.stateBuffer(len(decisions) * width)
		for i := range decisions {
			game, err := snake.FromBoard(boards[first+i], 0)
			switch {
			case err != nil:
			case p.Bot != nil:
				decisions[i], err = s.decide(p, game, explain)
			default:
				s.sensor.Observe(p.Observation, game, rows[i*width:])
				if headings[i] = game.Heading(); explain {
					described = append(described, s.sensor.Describe(game))
				}
			}
			if err != nil {
				return refuseBoard(fmt.Sprintf("boards[%d]", first+i), err)
			}
		}
		if p.Bot != nil {
			return nil
		}
		err := s.decideRows(p, rows, decisions)
		for i := range decisions {
			if decisions[i].face(headings[i]); explain {
				decisions[i].rank(described[i])
			}
		}
		return err
	})
}

// rowsPerPass keeps a pass through the network within the cache, and a pooled scratch small.
const rowsPerPass = 192

// inPasses has pass make count decisions, a few rows at a time. area is the size of a row's board.
func inPasses(ctx context.Context, budget *cores.Budget, p Player, count int, area func(row int) int,
	pass func(s *scratch, first int, decisions []Decision) error,
) ([]Decision, error) {
	s := borrowScratch()
	defer s.release()
	decisions, next, networkWork := make([]Decision, count), 0, p.networkWork()
	return decisions, inSlices(ctx, budget, func() (done bool, err error) {
		for spent := 0; spent < sliceWork && next < count && err == nil; {
			first := next
			for ; spent < sliceWork && next < min(count, first+rowsPerPass); next++ {
				spent += networkWork + cellWork*area(next)
			}
			err = pass(s, first, decisions[first:next])
		}
		return next == count, err
	})
}

func fits(p Player, state []float32) bool { return p.Bot == nil && len(state) == p.Observation.Width() }

func refuseState(p Player, field string, state []float32) error {
	if p.Bot != nil {
		return fault.Refuse(field, "is a raw observation, but %s is hand-written and reads the board itself; give board or boards", p.Name)
	}
	var hint string
	if other, ok := sense.ByWidth(len(state)); ok {
		hint = fmt.Sprintf("; %d values fit a policy that reads %s", len(state), other.Name)
	}
	return fault.Refuse(field, "has %d values, but policy %q reads the %s observation, which has %d%s",
		len(state), p.Name, p.Observation.Name, p.Observation.Width(), hint)
}

// refuseBoard blames a board that is impossible, or that a bot cannot play.
func refuseBoard(field string, err error) error {
	if bad, ok := errors.AsType[*snake.BoardError](err); ok {
		return fault.Refuse(field+"."+bad.Field, "%s", bad.Reason)
	}
	return fault.Refuse(field, "is refused: %v", err)
}
