package dqn

import (
	"cmp"
	"context"
	"errors"
	"math"
	"runtime"
	"slices"

	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/sense"
	"github.com/snakeq/snakeq/engine/snake"
)

// EvalOptions chooses the games of an evaluation. Games must be at least 1.
type EvalOptions struct {
	Games, Width, Height int
	Seed                 uint64
	// Cores is the most cores to use, 0 for all. The result does not depend on it.
	Cores int
}

// evalGame is one game of an evaluation. Its fields go into snapshots.
type evalGame struct {
	Game   *snake.Game // nil once it has ended
	Result Score
}

// Evaluate plays whole games by the real rules, always taking the move with the
// highest Q-value.
func Evaluate(ctx context.Context, p policy.Policy, options EvalOptions) (Evaluation, error) {
	games := make([]evalGame, options.Games)
	err := inCrews(ctx, options.Cores, games, func(ctx context.Context, first int, crew []evalGame) error {
		options.deal(first, crew)
		return playGreedily(ctx, p, crew, math.MaxInt)
	})
	if err != nil {
		return Evaluation{}, err
	}
	return summarise(games, options), nil
}

// deal begins the games numbered from first.
func (o EvalOptions) deal(first int, games []evalGame) {
	for i := range games {
		games[i].Game = snake.New(o.Width, o.Height, newRandom(o.Seed, evaluationStream+uint64(first+i)).Uint64())
	}
}

// inCrews shares games out between cores, a crew at a time, until a crew fails or ctx ends.
func inCrews(ctx context.Context, cores int, games []evalGame, play func(ctx context.Context, first int, crew []evalGame) error) error {
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	share(cmp.Or(cores, runtime.NumCPU()), (len(games)+crewSize-1)/crewSize, func(crew int) {
		if ctx.Err() != nil {
			return
		}
		first := crew * crewSize
		if err := play(ctx, first, games[first:min(first+crewSize, len(games))]); err != nil {
			abort(err)
		}
	})
	if cause := context.Cause(ctx); errors.Is(cause, policy.ErrOverflow) {
		return cause
	}
	return ctx.Err()
}

// playGreedily makes up to that many moves in each of the games, in lockstep.
func playGreedily(ctx context.Context, p policy.Policy, games []evalGame, moves int) error {
	var (
		sensor  sense.Sensor
		scratch nn.Scratch
		width   = p.Observation.Width()
		states  = make([]float32, len(games)*width)
		live    = make([]*evalGame, len(games))
	)
	for i := range games {
		live[i] = &games[i]
	}
	for range moves {
		if live = slices.DeleteFunc(live, (*evalGame).ended); len(live) == 0 || ctx.Err() != nil {
			break
		}
		for i, g := range live {
			sensor.Observe(p.Observation, g.Game, states[i*width:])
		}
		q := p.Network.Forward(&scratch, states[:len(live)*width])
		if !nn.Finite(q...) {
			return policy.ErrOverflow
		}
		for i, g := range live {
			g.step(policy.Argmax(q[i*snake.Actions:]))
		}
	}
	return ctx.Err()
}

func (g *evalGame) step(action snake.Action) {
	game := g.Game
	if game.Step(action); game.Outcome() != snake.Playing {
		*g = evalGame{Result: Score{Score: game.Score(), Steps: game.Steps(), Outcome: game.Outcome()}}
	}
}

func (g *evalGame) ended() bool { return g.Game == nil }
