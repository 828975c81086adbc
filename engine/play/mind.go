package play

import (
	"slices"
	"sync"

	"github.com/snakeq/snakeq/engine/catalog"
	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/sense"
	"github.com/snakeq/snakeq/engine/snake"
)

// mind is the working memory for deciding, pooled between requests.
type mind struct {
	sensor  sense.Sensor
	scratch nn.Scratch
	states  []float32
}

var minds = sync.Pool{New: func() any { return new(mind) }}

func borrowMind() *mind  { return minds.Get().(*mind) }
func (m *mind) release() { minds.Put(m) }

func (m *mind) forward(p catalog.Policy, states []float32) []float32 {
	return p.Network.Forward(&m.scratch, states)
}

func (m *mind) room(values int) []float32 {
	m.states = slices.Grow(m.states[:0], values)[:values]
	return m.states
}

// choose is the policy's bare move in a game.
func (m *mind) choose(p catalog.Policy, game *snake.Game) (Decision, error) {
	state := m.room(p.Observation.Width())
	m.sensor.Observe(p.Observation, game, state)
	return decide(p, m.forward(p, state))
}

// consider is choose with what a client wants to know about the move.
func (m *mind) consider(p catalog.Policy, game *snake.Game, explain bool) (Decision, error) {
	decision, err := m.choose(p, game)
	if err != nil {
		return Decision{}, err
	}
	decision.face(game.Heading())
	if explain {
		decision.rank(m.sensor.Describe(game))
		decision.Overlay = new(m.sensor.Overlay(p.Observation, game))
	}
	return decision, nil
}

// rowsPerPass keeps a pass within the cache, and a pooled mind small.
const rowsPerPass = 192

// decideAll fills decisions, asking observe for the state behind each.
func (m *mind) decideAll(p catalog.Policy, decisions []Decision, observe func(i int, state []float32) error) error {
	width := p.Observation.Width()
	for first := 0; first < len(decisions); first += rowsPerPass {
		rows := min(rowsPerPass, len(decisions)-first)
		states := m.room(rows * width)
		for row := range rows {
			if err := observe(first+row, states[row*width:][:width]); err != nil {
				return err
			}
		}
		q := m.forward(p, states)
		for row := range rows {
			var err error
			if decisions[first+row], err = decide(p, q[row*snake.Actions:][:snake.Actions]); err != nil {
				return err
			}
		}
	}
	return nil
}

func decide(p catalog.Policy, q []float32) (Decision, error) {
	if !nn.Finite(q...) {
		return Decision{}, fault.Errorf(fault.Invalid,
			"the Q-values of policy %q overflow on this input, so it has no move: its weights are too large, or a state's values lie far outside [-1, 1]", p.Name)
	}
	action := policy.Argmax(q)
	return Decision{Action: action, ActionIndex: int(action), QValues: QValues(q)}, nil
}
