package play

import (
	"cmp"
	"context"
	"fmt"
	"reflect"

	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/snake"
)

// Order says who moves. With neither Action nor Direction, the player does.
type Order struct {
	Action      *snake.Action
	Direction   *snake.Direction
	PlayerSteps int // at least one is made
	Trace       bool
	Explain     bool
	// FromStep, if set, is the number of steps that the caller last saw. It makes the order safe to repeat.
	FromStep *int
	// PlayerRef is how the caller named a new player, which may resolve differently in a repeat.
	PlayerRef string
}

// Step is a game after one Order.
type Step struct {
	View
	Action  snake.Action `json:"action"` // the last one
	Reward  float32      `json:"reward"` // of all the moves
	QValues *QValues     `json:"q_values,omitzero"`
	Trace   *Trace       `json:"trace,omitzero"`
}

// stepRecord is what an order did, in a form small enough for every game to keep one.
type stepRecord struct {
	order   Order
	action  snake.Action
	reward  float32
	qValues *QValues
	moves   *Recording // for a trace
}

func (r *stepRecord) add(action snake.Action, reward float32) {
	r.action = action
	r.reward += reward
	if r.moves != nil {
		r.moves.add(action)
	}
}

// Step carries out an order, first handing the game to newPlayer if there is one.
// After an error, as when the caller hangs up, the game is as it was.
func (g *Game) Step(ctx context.Context, order Order, newPlayer *Player) (Step, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.last != nil && reflect.DeepEqual(order, g.last.order) {
		return g.report(g.last), nil
	}
	if err := g.checkTurn(order); err != nil {
		return Step{}, err
	}
	player, position := *cmp.Or(newPlayer, &g.player), clone(g.position)
	record, err := g.carryOut(ctx, order, player, position)
	if err == nil && newPlayer != nil {
		err = g.setPlayer(player, position)
	}
	if err != nil {
		return Step{}, err
	}
	g.position, g.last = position, nil
	if order.FromStep != nil {
		g.last = record
	}
	if position.Outcome() != snake.Playing {
		g.games.markEnded(g.id)
	}
	return g.report(record), nil
}

func (g *Game) checkTurn(order Order) error {
	if steps := g.position.Steps(); order.FromStep != nil && *order.FromStep != steps {
		return &fault.Error{Kind: fault.Conflict, Field: "from_step", Message: fmt.Sprintf(
			"from_step is %d, but the game is at step %d and this request does not repeat the last one; read the game, and go on from there",
			*order.FromStep, steps)}
	}
	if outcome := g.position.Outcome(); outcome != snake.Playing {
		return fault.Errorf(fault.Conflict, "the game has ended with the outcome %q; start a new one", outcome)
	}
	return nil
}

// carryOut makes the order's moves in position, a copy of the game's.
func (g *Game) carryOut(ctx context.Context, order Order, player Player, position *snake.Game) (*stepRecord, error) {
	record := &stepRecord{order: order}
	if order.Trace {
		record.moves = &Recording{start: g.position}
	}
	switch {
	case order.Action != nil:
		record.add(*order.Action, position.Step(*order.Action))
	case order.Direction != nil:
		heading := position.Heading()
		action, ok := heading.Toward(*order.Direction)
		if !ok {
			return nil, fault.Refuse("direction", "%q would reverse a snake that heads %s; it can go %[2]s, %s or %s",
				*order.Direction, heading, heading.After(snake.TurnRight), heading.After(snake.TurnLeft))
		}
		record.add(action, position.Step(action))
	default:
		var last QValues
		if player.Bot == nil {
			record.qValues = &last
		}
		return record, playOn(ctx, g.games.cores, player, position, order.PlayerSteps, func(action snake.Action, reward float32, q QValues) {
			record.add(action, reward)
			last = q
		})
	}
	return record, nil
}

func (g *Game) report(record *stepRecord) Step {
	step := Step{View: g.view(record.order.Explain), Action: record.action, Reward: record.reward, QValues: record.qValues}
	if record.moves != nil {
		step.Trace = record.moves.trace()
	}
	return step
}
