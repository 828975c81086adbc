package play

import (
	"slices"
	"sync"

	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/sense"
	"github.com/snakeq/snakeq/engine/snake"
)

// scratch is the working memory for deciding, pooled between requests.
type scratch struct {
	sensor  sense.Sensor
	network nn.Scratch
	states  []float32
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

func borrowScratch() *scratch { return scratches.Get().(*scratch) }
func (s *scratch) release()   { scratches.Put(s) }

func (s *scratch) stateBuffer(values int) []float32 {
	s.states = slices.Grow(s.states[:0], values)[:values]
	return s.states
}

// choose is the player's bare move in a game. A bot has no Q-values.
func (s *scratch) choose(p Player, game *snake.Game) (snake.Action, QValues, error) {
	if p.Bot != nil {
		return p.Bot.Act(game), QValues{}, nil
	}
	state := s.stateBuffer(p.Observation.Width())
	s.sensor.Observe(p.Observation, game, state)
	q := p.Network.Forward(&s.network, state)
	return policy.Argmax(q), QValues(q), checkFinite(p, q)
}

// decide is choose with what a client wants to know about the move.
func (s *scratch) decide(p Player, game *snake.Game, explain bool) (Decision, error) {
	if err := p.check(game); err != nil {
		return Decision{}, err
	}
	action, q, err := s.choose(p, game)
	if err != nil {
		return Decision{}, err
	}
	decision := newDecision(p, action, q)
	decision.face(game.Heading())
	if explain {
		decision.rank(s.sensor.Describe(game))
		if p.Bot == nil {
			decision.Overlay = new(s.sensor.Overlay(p.Observation, game))
		}
	}
	return decision, nil
}

// decideRows fills in the moves for states, in one pass through the network.
func (s *scratch) decideRows(p Player, states []float32, decisions []Decision) error {
	q := slices.Clone(p.Network.Forward(&s.network, states))
	for i := range decisions {
		row := (*QValues)(q[i*snake.Actions:])
		action := policy.Argmax(row[:])
		decisions[i] = Decision{Action: action, ActionIndex: int(action), QValues: row}
	}
	return checkFinite(p, q)
}

func checkFinite(p Player, q []float32) error {
	if nn.Finite(q...) {
		return nil
	}
	return fault.Errorf(fault.Invalid,
		"the Q-values of policy %q overflow on this input, so it has no move: its weights are too large, or a state's values lie far outside [-1, 1]", p.Name)
}
