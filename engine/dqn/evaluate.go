package dqn

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"slices"

	"github.com/snakeq/snakeq/engine/nn"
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

// Evaluate plays whole games by the real rules, always taking the move with the
// highest Q-value.
func Evaluate(ctx context.Context, policy Policy, options EvalOptions) (Evaluation, error) {
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	results := make([]Score, options.Games)
	groups := (options.Games + crewSize - 1) / crewSize
	share(cmp.Or(options.Cores, runtime.NumCPU()), groups, func(group int) {
		first := group * crewSize
		if err := playGreedily(ctx, policy, options, first, results[first:min(first+crewSize, options.Games)]); err != nil {
			abort(err)
		}
	})
	if cause := context.Cause(ctx); errors.Is(cause, ErrOverflow) {
		return Evaluation{}, cause
	} else if cause != nil {
		return Evaluation{}, ctx.Err()
	}
	return summarise(results, options), nil
}

// playGreedily plays the games numbered from first in lockstep, one for each result.
func playGreedily(ctx context.Context, policy Policy, options EvalOptions, first int, results []Score) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	games := make([]*snake.Game, len(results))
	for i := range games {
		games[i] = snake.New(options.Width, options.Height, newRandom(options.Seed, evaluationStream+uint64(first+i)).Uint64())
	}
	var (
		sensor  sense.Sensor
		scratch nn.Scratch
		width   = policy.Observation.Width()
		states  = make([]float32, len(games)*width)
	)
	for live := slices.Clone(games); len(live) > 0 && ctx.Err() == nil; {
		for i, game := range live {
			sensor.Observe(policy.Observation, game, states[i*width:])
		}
		q := policy.Network.Forward(&scratch, states[:len(live)*width])
		if Overflowed(q) {
			return ErrOverflow
		}
		for i, game := range live {
			game.Step(Argmax(q[i*snake.Actions:]))
		}
		live = slices.DeleteFunc(live, func(game *snake.Game) bool { return game.Outcome() != snake.Playing })
	}
	for i, game := range games {
		results[i] = Score{Score: game.Score(), Steps: game.Steps(), Outcome: game.Outcome()}
	}
	return nil
}

// Each use of a seed draws from a stream of its own.
const (
	weightStream uint64 = iota << 32
	batchStream
	slotStream       // plus the slot's number
	evaluationStream // plus the game's number
)

// newRandom starts one of a seed's streams. Seeds and streams come in runs of
// neighbours, so one draw scrambles them first.
func newRandom(seed, stream uint64) *rand.PCG {
	mixer := rand.NewPCG(seed, stream)
	return rand.NewPCG(mixer.Uint64(), mixer.Uint64())
}
