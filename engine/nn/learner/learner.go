// Package learner takes gradient steps on a Q-network, through Gorgonia's graph and tape machine.
package learner

import (
	"errors"
	"fmt"

	"github.com/snakeq/snakeq/engine/nn"
)

// ErrDiverged is Update's error for a loss that is NaN or infinite.
var ErrDiverged = errors.New("the loss is not finite")

// Learner trains a network with Adam. It serves one goroutine at a time.
type Learner struct {
	network *nn.Network
	graph   *graph
	solver  *adam
	maxRows int
}

// New starts from a copy of start, for batches of up to maxRows rows.
func New(start *nn.Network, maxRows int) (*Learner, error) {
	if maxRows < 1 {
		return nil, fmt.Errorf("the largest batch must have at least 1 row, not %d", maxRows)
	}
	network := start.Clone()
	graph, err := newGraph(network, maxRows)
	if err != nil {
		return nil, err
	}
	return &Learner{network: network, graph: graph, solver: newAdam(network.Dense()), maxRows: maxRows}, nil
}

// Network is the network being trained. Every Update changes it in place.
// Callers only read it, and never during an Update.
func (l *Learner) Network() *nn.Network { return l.network }

// Update takes one Adam step that moves the Q-value of each row's action toward
// the row's target, and returns the mean squared error before the step. states is
// [rows, inputs], for 1 to maxRows rows. An error leaves the learner as it was.
func (l *Learner) Update(states []float32, actions []uint8, targets []float32, learningRate float32) (float32, error) {
	if err := l.checkBatch(states, actions, targets); err != nil {
		return 0, err
	}
	loss, err := l.graph.backpropagate(states, actions, targets)
	if err != nil {
		return 0, err
	}
	if !nn.Finite(loss) {
		return loss, ErrDiverged
	}
	l.solver.learningRate = learningRate
	if err := l.solver.Step(l.graph.model); err != nil {
		return 0, err
	}
	return loss, nil
}

func (l *Learner) checkBatch(states []float32, actions []uint8, targets []float32) error {
	rows, inputs := len(actions), l.network.Inputs()
	switch {
	case rows < 1 || rows > l.maxRows:
		return fmt.Errorf("a batch has 1 to %d rows, not %d", l.maxRows, rows)
	case len(targets) != rows || len(states) != rows*inputs:
		return fmt.Errorf("%d actions need %d targets and %d state values, not %d and %d",
			rows, rows, rows*inputs, len(targets), len(states))
	}
	for _, action := range actions {
		if action >= nn.Actions {
			return fmt.Errorf("action %d is not below %d", action, nn.Actions)
		}
	}
	return nil
}
