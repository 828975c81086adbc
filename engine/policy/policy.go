// Package policy is a trained agent: an observation, a Q-network, and the move that follows from them.
// It needs neither the trainer nor a database.
package policy

import (
	"cmp"
	"errors"

	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/sense"
	"github.com/snakeq/snakeq/engine/snake"
)

// Policy is a network together with the observation that it reads. Once made, it is shared and never changed.
type Policy struct {
	Observation *sense.Observation
	Network     *nn.Network
	Origin
}

// Origin is what a policy was trained for. Weights from elsewhere may say none of it.
type Origin struct {
	Width     int        `json:"width,omitzero"`
	Height    int        `json:"height,omitzero"`
	Objective *Objective `json:"objective,omitzero"`
	// BlindTo names the values that were hidden in training. Their weights are zero, so nothing need hide them again.
	BlindTo []string `json:"blind_to,omitempty"`
}

// DefaultSide is each side of the board of a policy that names none.
const DefaultSide = 20

// Board is where the policy plays unless it is told otherwise.
func (o Origin) Board() (width, height int) {
	return cmp.Or(o.Width, DefaultSide), cmp.Or(o.Height, DefaultSide)
}

// Argmax is the agent's move: the action with the highest Q-value, and the
// first of them on a tie. Nothing else ever chooses for a policy.
func Argmax(q []float32) snake.Action {
	best := snake.Straight
	for a := snake.TurnRight; a < snake.Actions; a++ {
		if q[a] > q[best] {
			best = a
		}
	}
	return best
}

// ErrOverflow marks a policy whose weights are so large that it has no argmax.
var ErrOverflow = errors.New("the policy's Q-values overflow")
