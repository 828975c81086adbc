package play

import (
	"cmp"
	"slices"

	"github.com/snakeq/snakeq/engine/sense"
	"github.com/snakeq/snakeq/engine/snake"
)

// QValues holds one value for each action.
type QValues [snake.Actions]float32

// Decision is a player's move. A policy's is the action with the highest Q-value.
type Decision struct {
	Action      snake.Action     `json:"action"`
	ActionIndex int              `json:"action_index"`
	Direction   *snake.Direction `json:"direction,omitzero"` // a raw state has none
	QValues     *QValues         `json:"q_values,omitzero"`  // a bot has none
	Moves       []Move           `json:"moves,omitzero"`     // the chosen one first, then by Q-value
	Overlay     *sense.Overlay   `json:"overlay,omitzero"`
}

// Move is one action as the board and the player each see it.
type Move struct {
	sense.Move
	QValue *float32 `json:"q_value,omitzero"`
	Chosen bool     `json:"chosen"`
}

func newDecision(p Player, action snake.Action, q QValues) Decision {
	decision := Decision{Action: action, ActionIndex: int(action)}
	if p.Bot == nil {
		decision.QValues = &q
	}
	return decision
}

func (d *Decision) face(heading snake.Direction) {
	d.Direction = new(heading.After(d.Action))
}

func (d *Decision) rank(described [snake.Actions]sense.Move) {
	var preference QValues
	preference[d.Action] = 1
	d.Moves = make([]Move, len(described))
	for a, move := range described {
		d.Moves[a] = Move{Move: move, Chosen: move.Action == d.Action}
		if d.QValues != nil {
			preference[a], d.Moves[a].QValue = d.QValues[a], &d.QValues[a]
		}
	}
	slices.SortStableFunc(d.Moves, func(a, b Move) int { return cmp.Compare(preference[b.Action], preference[a.Action]) })
}
