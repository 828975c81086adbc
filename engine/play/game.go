package play

import (
	"cmp"
	"context"
	"sync"

	"github.com/snakeq/snakeq/engine/catalog"
	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/sense"
	"github.com/snakeq/snakeq/engine/snake"
)

// Setup describes a new game.
type Setup struct {
	Width, Height int
	Board         *snake.Board // if set, the game starts here instead
	Seed          uint64
	Policy        catalog.Policy
	Observation   *sense.Observation // of View.State; nil follows the policy
}

// Game is a live game. It is safe for concurrent use.
type Game struct {
	id          string
	seed        uint64
	observation *sense.Observation
	onEnd       func()

	mu     sync.Mutex
	rules  *snake.Game
	policy catalog.Policy
}

// View is a game at one moment.
type View struct {
	ID          string          `json:"id"`
	Policy      string          `json:"policy"`
	Observation string          `json:"observation"`
	Seed        uint64          `json:"seed"`
	Board       snake.Board     `json:"board"`
	Heading     snake.Direction `json:"heading"`
	Score       int             `json:"score"`
	Steps       int             `json:"steps"`
	State       []float32       `json:"state"`
	Terminated  bool            `json:"terminated"`
	Truncated   bool            `json:"truncated"`
	Outcome     *snake.Outcome  `json:"outcome"`
	// Next explains what the policy would do on this board.
	Next *Decision `json:"next,omitzero"`
}

// Order says who moves. With neither Action nor Direction, the policy does.
type Order struct {
	Action      *snake.Action
	Direction   *snake.Direction
	Policy      *catalog.Policy // takes the game over first
	PolicySteps int             // at least one is made
	Trace       bool
	Explain     bool
}

// Step is a game after one Order.
type Step struct {
	View
	Action  snake.Action `json:"action"` // the last one
	Reward  float32      `json:"reward"` // of all the moves
	QValues *QValues     `json:"q_values,omitzero"`
	Trace   *Trace       `json:"trace,omitzero"`
}

func newGame(id string, setup Setup, onEnd func()) (*Game, error) {
	g := &Game{id: id, seed: setup.Seed, observation: setup.Observation, onEnd: onEnd, policy: setup.Policy}
	if setup.Board == nil {
		g.rules = snake.New(setup.Width, setup.Height, setup.Seed)
		return g, nil
	}
	var err error
	if g.rules, err = snake.FromBoard(*setup.Board, setup.Seed); err != nil {
		return nil, impossibleBoard("board", err)
	}
	return g, nil
}

// View returns the game as it stands.
func (g *Game) View(explain bool) View {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.view(explain)
}

// HandTo replaces the game's policy.
func (g *Game) HandTo(p catalog.Policy, explain bool) View {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.policy = p
	return g.view(explain)
}

// Step carries out an order. After an error the game is as it was.
func (g *Game) Step(ctx context.Context, order Order) (Step, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if outcome := g.rules.Outcome(); outcome != snake.Playing {
		return Step{}, fault.Errorf(fault.Conflict, "the game has ended with the outcome %q; start a new one", outcome)
	}
	var step Step
	if order.Trace {
		step.Trace = new(Trace)
	}
	policy := *cmp.Or(order.Policy, &g.policy)
	switch {
	case order.Action != nil:
		g.move(*order.Action, &step)
	case order.Direction != nil:
		heading := g.rules.Heading()
		action, ok := heading.Toward(*order.Direction)
		if !ok {
			return Step{}, fault.Invalidf("direction", "direction %q would reverse a snake that heads %s; it can go %[2]s, %s or %s",
				*order.Direction, heading, heading.After(snake.TurnRight), heading.After(snake.TurnLeft))
		}
		g.move(action, &step)
	default:
		if err := g.letPlay(ctx, policy, order.PolicySteps, &step); err != nil {
			return Step{}, err
		}
	}
	g.policy = policy
	if g.rules.Outcome() != snake.Playing {
		g.onEnd()
	}
	step.View = g.view(order.Explain)
	return step, nil
}

// letPlay fails only before the first move. Later it just stops, so that the
// moves made are reported.
func (g *Game) letPlay(ctx context.Context, p catalog.Policy, moves int, step *Step) error {
	m := borrowMind()
	defer m.release()
	decision, err := m.choose(p, g.rules)
	if err != nil {
		return err
	}
	step.QValues = new(QValues)
	for ok := true; ok; ok = err == nil {
		*step.QValues = decision.QValues
		g.move(decision.Action, step)
		if moves--; moves <= 0 || g.rules.Outcome() != snake.Playing || ctx.Err() != nil {
			break
		}
		decision, err = m.choose(p, g.rules)
	}
	return nil
}

func (g *Game) move(action snake.Action, step *Step) {
	head, length := g.rules.Head(), g.rules.Length()
	step.Action = action
	step.Reward += g.rules.Step(action)
	if step.Trace != nil && g.rules.Head() != head {
		step.Trace.addFrame(g.rules, g.rules.Length() > length)
	}
}

func (g *Game) view(explain bool) View {
	observation := cmp.Or(g.observation, g.policy.Observation)
	outcome := g.rules.Outcome()
	view := View{
		ID:          g.id,
		Policy:      g.policy.Name,
		Observation: observation.Name,
		Seed:        g.seed,
		Board:       g.rules.Board(),
		Heading:     g.rules.Heading(),
		Score:       g.rules.Score(),
		Steps:       g.rules.Steps(),
		State:       make([]float32, observation.Width()),
		Terminated:  outcome.Terminated(),
		Truncated:   outcome.Truncated(),
	}
	m := borrowMind()
	defer m.release()
	m.sensor.Observe(observation, g.rules, view.State)
	if outcome != snake.Playing {
		view.Outcome = &outcome
	} else if explain {
		// A policy that overflows has no next move, which asking it to step reports.
		if next, err := m.consider(g.policy, g.rules, true); err == nil {
			view.Next = &next
		}
	}
	return view
}
