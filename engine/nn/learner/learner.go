// Package learner takes gradient steps on a Q-network, through Gorgonia's graph and tape machine.
package learner

import (
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/nn/internal/dense"
)

// The errors with which an update gives up.
var (
	ErrDiverged    = errors.New("the loss is not finite")
	ErrInterrupted = errors.New("interrupted")
)

// Options says how to learn. Zero turns an option off.
type Options struct {
	MaxRows int // of a batch
	// HuberDelta replaces the squared error with PyTorch's Huber loss.
	HuberDelta  float32
	MaxGradNorm float32
	Dueling     bool
	// Interrupt, once true, makes an update give up soon.
	Interrupt *atomic.Bool
}

// Batch is the transitions of one update.
type Batch struct {
	States  []float32 // [rows, inputs]
	Actions []uint8
	Targets []float32
	Weights []float32 // of each row's loss, or nil for 1
}

// Result is how a batch fared before its step. The figures are sums over its rows.
type Result struct {
	Loss, AbsError, Q float32
	// Errors holds each row's Q-value less its target.
	Errors []float32
}

// Learner trains a network with Adam. It serves one goroutine at a time.
type Learner struct {
	options Options
	network *nn.Network
	trained []dense.Layer // the network's layers, but for the two streams in place of a dueling head
	dueling *duelingHead
	graph   *graph
	solver  *adam
}

// New starts from a copy of start.
func New(start *nn.Network, options Options) (l *Learner, err error) {
	if options.MaxRows < 1 {
		return nil, fmt.Errorf("the largest batch must have at least 1 row, not %d", options.MaxRows)
	}
	l = &Learner{options: options, network: start.Clone()}
	if l.trained = l.network.Dense(); options.Dueling {
		last := len(l.trained) - 1
		l.dueling = newDuelingHead(&l.trained[last])
		l.trained = append(l.trained[:last:last], l.dueling.advantage, l.dueling.value)
	}
	l.solver = newAdam(l.trained)
	l.graph, err = newGraph(l.network, l.dueling, &l.options)
	return l, err
}

// Network is the network being trained. Every Update changes it in place.
// Callers only read it, and never during an Update.
func (l *Learner) Network() *nn.Network { return l.network }

// Update takes one Adam step on the batch's mean loss, which moves the Q-value of each row's action toward
// the row's target. The result is valid until the next one. An error leaves the learner as it was.
func (l *Learner) Update(batch *Batch, learningRate float32) (*Result, error) {
	if err := l.checkBatch(batch); err != nil {
		return nil, err
	}
	l.graph.factored = len(batch.Actions) == 1 && l.dueling == nil && l.options.MaxGradNorm == 0
	result, err := l.graph.backpropagate(batch)
	if err != nil {
		return nil, err
	}
	if !nn.Finite(result.Loss, result.AbsError, result.Q) {
		return nil, ErrDiverged
	}
	if l.options.MaxGradNorm > 0 {
		if err := clipNorm(l.graph.model, l.options.MaxGradNorm); err != nil {
			return nil, err
		}
	}
	l.solver.learningRate = learningRate
	err = l.solver.Step(l.graph.model)
	l.fold()
	return result, err
}

func (l *Learner) fold() {
	if l.dueling != nil {
		l.dueling.fold()
	}
}

func (l *Learner) checkBatch(b *Batch) error {
	rows, inputs := len(b.Actions), l.network.Inputs()
	switch {
	case rows < 1 || rows > l.options.MaxRows:
		return fmt.Errorf("a batch has 1 to %d rows, not %d", l.options.MaxRows, rows)
	case len(b.Targets) != rows || len(b.States) != rows*inputs || b.Weights != nil && len(b.Weights) != rows:
		return fmt.Errorf("%d actions do not fit %d targets, %d weights and %d state values", rows, len(b.Targets), len(b.Weights), len(b.States))
	}
	for _, action := range b.Actions {
		if action >= nn.Actions {
			return fmt.Errorf("action %d is not below %d", action, nn.Actions)
		}
	}
	return nil
}
