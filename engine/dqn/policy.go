package dqn

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/sense"
	"github.com/snakeq/snakeq/engine/snake"
)

// Policy is a network together with the observation that it reads.
type Policy struct {
	Observation *sense.Observation
	Network     *nn.Network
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

// Overflowed reports a Q-value that is NaN or infinite.
func Overflowed(q []float32) bool {
	return slices.ContainsFunc(q, func(value float32) bool { return !(value >= -math.MaxFloat32 && value <= math.MaxFloat32) })
}

var policyFormat = format{what: "checkpoint", magic: "SNQP", version: 1}

// MarshalBinary stores the observation's name, a newline and the network.
func (p Policy) MarshalBinary() ([]byte, error) {
	network, err := p.Network.MarshalBinary()
	if err != nil {
		return nil, err
	}
	return policyFormat.seal([]byte(p.Observation.Name+"\n"), network), nil
}

// UnmarshalPolicy reads what MarshalBinary stored.
func UnmarshalPolicy(data []byte) (Policy, error) {
	body, err := policyFormat.open(data)
	if err != nil {
		return Policy{}, err
	}
	name, weights, _ := bytes.Cut(body, []byte("\n"))
	observation, ok := sense.ByName(string(name))
	if !ok {
		return Policy{}, fmt.Errorf("the checkpoint reads an unknown observation, %.40q", name)
	}
	network := new(nn.Network)
	if err := network.UnmarshalBinary(weights); err != nil {
		return Policy{}, fmt.Errorf("the checkpoint's network cannot be read: %w", err)
	}
	if sizes := network.Sizes(); sizes[0] != observation.Width() {
		return Policy{}, fmt.Errorf("the checkpoint's network has %d inputs, but %s gives %d", sizes[0], observation.Name, observation.Width())
	}
	return Policy{observation, network}, nil
}

// fits reports, as a *ConfigError, a network that c cannot train.
func (c Config) fits(network *nn.Network) error {
	if want, got := c.layerSizes(), network.Sizes(); !slices.Equal(want, got) {
		return refuse("hidden", "and observation make layers of %v, but the weights have %v", want, got)
	}
	return nil
}
