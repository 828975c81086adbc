package nn

import (
	"fmt"

	"github.com/snakeq/snakeq/engine/nn/internal/dense"
)

const (
	// Actions is the number of outputs of every network.
	Actions = dense.Actions
	// MaxLayers and MaxWidth bound any network, wherever it comes from.
	MaxLayers = 64
	MaxWidth  = 1 << 15
	// MaxParameters bounds the networks that users train or import.
	MaxParameters = 4 << 20
)

// Shape lists a network's inputs, each hidden width, and Actions.
type Shape []int

// Hidden is the widths of the hidden layers.
func (s Shape) Hidden() []int { return s[1 : len(s)-1 : len(s)-1] }

// Parameters counts the weights and biases.
func (s Shape) Parameters() (count int64) {
	for i, outputs := range s[1:] {
		count += int64(s[i]+1) * int64(outputs)
	}
	return count
}

// Bytes is the size of the parameters as float32.
func (s Shape) Bytes() int64 { return 4 * s.Parameters() }

func (s Shape) check() error {
	if layers := max(0, len(s)-1); layers < 1 || layers > MaxLayers {
		return fmt.Errorf("a network has 1 to %d layers, not %d", MaxLayers, layers)
	}
	for _, width := range s {
		if width < 1 || width > MaxWidth {
			return fmt.Errorf("a layer is 1 to %d values wide, not %d", MaxWidth, width)
		}
	}
	if outputs := s[len(s)-1]; outputs != Actions {
		return fmt.Errorf("the last layer has %d outputs, but needs %d: one for each action", outputs, Actions)
	}
	return nil
}
