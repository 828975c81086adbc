package nn

import (
	"errors"
	"fmt"
)

// ErrDiverged is Update's error for a loss that is NaN or infinite.
var ErrDiverged = errors.New("the loss is not finite")

// LearnerOptions are fixed for the life of a Learner.
type LearnerOptions struct {
	Dueling    bool    // train a state value and three advantages in place of the last layer
	HuberDelta float32 // 0 for the mean squared error
	MaxRows    int     // the largest batch
}

// Learner trains a network with Adam. It serves one goroutine at a time.
type Learner struct {
	network *Network
	dueling *layer   // or nil; the network's head is folded from it
	trained []*layer // the hidden layers, and the dueling or plain head
	graph   *graph
	solver  *adam
	maxRows int
}

// NewLearner starts from a copy of start.
func NewLearner(start *Network, options LearnerOptions) (*Learner, error) {
	if options.MaxRows < 1 {
		return nil, fmt.Errorf("the largest batch must have at least 1 row, not %d", options.MaxRows)
	}
	if options.HuberDelta < 0 || !finite(options.HuberDelta) {
		return nil, fmt.Errorf("the Huber delta must be finite and at least 0, not %v", options.HuberDelta)
	}
	l := &Learner{network: start.Clone(), maxRows: options.MaxRows}
	for i := range l.network.layers {
		trained := &l.network.layers[i]
		if trained.isHead && options.Dueling {
			l.dueling = newDueling(trained)
			trained = l.dueling
		}
		l.trained = append(l.trained, trained)
	}
	l.refreshHead()
	l.solver = newAdam(l.trained)
	var err error
	if l.graph, err = newGraph(l.network, l.dueling, newTDLoss(options.HuberDelta), options.MaxRows); err != nil {
		return nil, err
	}
	return l, nil
}

// Network is the network being trained, always with a plain head. Every Update
// changes it in place. Callers only read it, and never during an Update.
func (l *Learner) Network() *Network { return l.network }

// Update takes one Adam step that moves the Q-value of each row's action toward
// the row's target, and returns the mean loss before the step. states is
// [rows, inputs], for 1 to MaxRows rows. An error leaves the learner as it was.
func (l *Learner) Update(states []float32, actions []uint8, targets []float32, learningRate float32) (float32, error) {
	if err := l.checkBatch(states, actions, targets); err != nil {
		return 0, err
	}
	loss, err := l.graph.backpropagate(states, actions, targets)
	if err != nil {
		return 0, err
	}
	if !finite(loss) {
		return loss, ErrDiverged
	}
	l.solver.learningRate = learningRate
	if err := l.solver.Step(l.graph.model); err != nil {
		return 0, err
	}
	l.refreshHead()
	return loss, nil
}

func (l *Learner) checkBatch(states []float32, actions []uint8, targets []float32) error {
	rows, inputs := len(actions), l.network.Inputs()
	switch {
	case l.graph == nil:
		return errors.New("the learner is closed")
	case rows < 1 || rows > l.maxRows:
		return fmt.Errorf("a batch has 1 to %d rows, not %d", l.maxRows, rows)
	case len(targets) != rows || len(states) != rows*inputs:
		return fmt.Errorf("%d actions need %d targets and %d state values, not %d and %d",
			rows, rows, rows*inputs, len(targets), len(states))
	}
	for _, action := range actions {
		if action >= Actions {
			return fmt.Errorf("action %d is not below %d", action, Actions)
		}
	}
	return nil
}

func (l *Learner) refreshHead() {
	if l.dueling != nil {
		l.dueling.fold(l.network.layers[len(l.network.layers)-1].params, l.dueling.params)
	}
}

// Close releases the graph. The network stays usable.
func (l *Learner) Close() { l.graph = nil }
