// Package play puts a policy to use: it picks moves for boards and raw states,
// explains them, and keeps the live games that clients step.
package play

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/snakeq/snakeq/engine/catalog"
	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/sense"
	"github.com/snakeq/snakeq/engine/snake"
)

// QValues holds one value for each action.
type QValues [snake.Actions]float32

// Decision is a policy's move: the action with the highest Q-value.
type Decision struct {
	Action      snake.Action     `json:"action"`
	ActionIndex int              `json:"action_index"`
	Direction   *snake.Direction `json:"direction,omitzero"` // a raw state has none
	QValues     QValues          `json:"q_values"`
	Moves       []Move           `json:"moves,omitzero"` // highest Q-value first
	Overlay     *sense.Overlay   `json:"overlay,omitzero"`
}

// Move is one action as the board and the policy each see it.
type Move struct {
	sense.Move
	QValue float32 `json:"q_value"`
	Chosen bool    `json:"chosen"`
}

// OnState decides on a raw observation.
func OnState(p catalog.Policy, state []float32) (Decision, error) {
	if len(state) != p.Observation.Width() {
		return Decision{}, wrongWidth(p, "state", len(state))
	}
	m := borrowMind()
	defer m.release()
	return decide(p, m.forward(p, state))
}

// OnStates decides on many raw observations at once.
func OnStates(p catalog.Policy, states [][]float32) ([]Decision, error) {
	for i, state := range states {
		if len(state) != p.Observation.Width() {
			return nil, wrongWidth(p, fmt.Sprintf("states[%d]", i), len(state))
		}
	}
	decisions := make([]Decision, len(states))
	m := borrowMind()
	defer m.release()
	err := m.decideAll(p, decisions, func(i int, state []float32) error {
		copy(state, states[i])
		return nil
	})
	return decisions, err
}

// OnBoard decides on a position. An explanation has the moves and the overlay.
func OnBoard(p catalog.Policy, board snake.Board, explain bool) (Decision, error) {
	game, err := snake.FromBoard(board, 0)
	if err != nil {
		return Decision{}, impossibleBoard("board", err)
	}
	m := borrowMind()
	defer m.release()
	return m.consider(p, game, explain)
}

// OnBoards decides on many positions at once. Its explanations have no overlay,
// which can be a thousand times the size of the board that was sent.
func OnBoards(p catalog.Policy, boards []snake.Board, explain bool) ([]Decision, error) {
	decisions := make([]Decision, len(boards))
	headings := make([]snake.Direction, len(boards))
	var described [][snake.Actions]sense.Move
	m := borrowMind()
	defer m.release()
	err := m.decideAll(p, decisions, func(i int, state []float32) error {
		game, err := snake.FromBoard(boards[i], 0)
		if err != nil {
			return impossibleBoard(fmt.Sprintf("boards[%d]", i), err)
		}
		m.sensor.Observe(p.Observation, game, state)
		headings[i] = game.Heading()
		if explain {
			described = append(described, m.sensor.Describe(game))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for i := range decisions {
		decisions[i].face(headings[i])
		if explain {
			decisions[i].rank(described[i])
		}
	}
	return decisions, nil
}

func (d *Decision) face(heading snake.Direction) {
	d.Direction = new(heading.After(d.Action))
}

func (d *Decision) rank(described [snake.Actions]sense.Move) {
	d.Moves = make([]Move, len(described))
	for a, move := range described {
		d.Moves[a] = Move{Move: move, QValue: d.QValues[a], Chosen: move.Action == d.Action}
	}
	slices.SortStableFunc(d.Moves, func(a, b Move) int { return cmp.Compare(b.QValue, a.QValue) })
}

func wrongWidth(p catalog.Policy, field string, got int) error {
	var hint string
	if other, ok := sense.ByWidth(got); ok {
		hint = fmt.Sprintf("; %d values fit a policy that reads %s", got, other.Name)
	}
	return fault.Invalidf(field, "%s has %d values, but policy %q reads the %s observation, which has %d%s",
		field, got, p.Name, p.Observation.Name, p.Observation.Width(), hint)
}

func impossibleBoard(field string, err error) error {
	if bad, ok := errors.AsType[*snake.BoardError](err); ok {
		field += "." + bad.Field
		return fault.Invalidf(field, "%s %s", field, bad.Reason)
	}
	return err
}
