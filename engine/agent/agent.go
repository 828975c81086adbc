// Package agent plays an exported policy inside another program, with no server.
//
// It holds the same sensors and network as the server, so its moves are those of POST /policy/act. It needs
// neither the trainer nor a database, and it builds for WebAssembly.
package agent

import (
	"sync"

	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/sense"
	"github.com/snakeq/snakeq/engine/snake"
	"github.com/snakeq/snakeq/engine/weights"
)

// Agent is a loaded policy. It is safe for concurrent use.
type Agent struct {
	policy policy.Policy
}

// Load reads the .safetensors file that `snakeq export` writes, or any other file that `snakeq import` takes.
func Load(file []byte) (*Agent, error) {
	p, err := weights.Import(file, weights.Order{})
	if err != nil {
		return nil, err
	}
	return &Agent{p}, nil
}

// BoardSize is the board that the policy was trained for, or 20x20 if its file does not say. It can play on any.
func (a *Agent) BoardSize() (width, height int) { return a.policy.Board() }

// Move is an agent's choice on one board.
type Move struct {
	Action    snake.Action    `json:"action"`
	Direction snake.Direction `json:"direction"` // where the action leads on the screen
	// QValues are those of straight, right and left. The action is the one with the highest.
	QValues [snake.Actions]float32 `json:"q_values"`
}

type scratch struct {
	sensor  sense.Sensor
	network nn.Scratch
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// Move chooses the move for a board. An impossible board gives a *snake.BoardError.
func (a *Agent) Move(board snake.Board) (Move, error) {
	game, err := snake.FromBoard(board, 0)
	if err != nil {
		return Move{}, err
	}
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	state := make([]float32, a.policy.Observation.Width())
	s.sensor.Observe(a.policy.Observation, game, state)
	q := a.policy.Network.Forward(&s.network, state)
	if !nn.Finite(q...) {
		return Move{}, policy.ErrOverflow
	}
	action := policy.Argmax(q)
	return Move{Action: action, Direction: game.Heading().After(action), QValues: [snake.Actions]float32(q)}, nil
}
