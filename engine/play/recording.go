package play

import (
	"context"

	"github.com/snakeq/snakeq/engine/cores"
	"github.com/snakeq/snakeq/engine/snake"
)

// Recording is a position and the actions that were played from it.
type Recording struct {
	start   *snake.Game
	moves   int
	actions []byte // four to a byte
}

// Record lets the player play a new game to its end, or for that many moves.
func Record(ctx context.Context, budget *cores.Budget, setup Setup, moves int) (*Recording, error) {
	start, err := setup.deal()
	if err != nil {
		return nil, err
	}
	r := &Recording{start: start}
	return r, playOn(ctx, budget, setup.Player, r.Start(), moves, func(action snake.Action, _ float32, _ QValues) { r.add(action) })
}

func (r *Recording) add(action snake.Action) {
	if r.moves%4 == 0 {
		r.actions = append(r.actions, 0)
	}
	r.actions[r.moves/4] |= byte(action) << (r.moves % 4 * 2)
	r.moves++
}

// Start returns a copy of the first position, to play the actions in.
func (r *Recording) Start() *snake.Game { return clone(r.start) }

// Moves is the number of actions.
func (r *Recording) Moves() int { return r.moves }

// Action returns one of them, counting from 0.
func (r *Recording) Action(i int) snake.Action {
	return snake.Action(r.actions[i/4] >> (i % 4 * 2) & 3)
}

func clone(game *snake.Game) *snake.Game {
	copied := snake.New(game.Grid().Width, game.Grid().Height, 0)
	copied.CopyFrom(game)
	return copied
}
