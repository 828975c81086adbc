// Package eval judges a policy by greedy games under the real rules. It says which of two results is
// better, and whether the gap between them is more than chance.
package eval

import (
	"context"
	"errors"
	"slices"

	"github.com/snakeq/snakeq/engine/cores"
	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/sense"
	"github.com/snakeq/snakeq/engine/snake"
	"github.com/snakeq/snakeq/engine/stream"
)

// MaxGames is the most games that one request may ask a player for.
const MaxGames = 10_000

// Options chooses the games of an evaluation. Games must be at least 1.
type Options struct {
	Games, Width, Height int
	Seed                 uint64
	Skip                 int // games of the seed to leave out before the first
}

// NewGame deals one of the games, counting from 0.
func (o Options) NewGame(number int) *snake.Game {
	return snake.New(o.Width, o.Height, stream.New(o.Seed, stream.EvaluationGame+uint64(o.Skip+number)).Uint64())
}

// Result is how a game ended.
type Result struct {
	Score, Steps int
	Outcome      snake.Outcome
}

// Episode is one game of an evaluation.
type Episode struct {
	Game *snake.Game // nil once it has ended
	Result
	Values Values
}

// Match is an evaluation in progress: the games dealt so far. It is played a slice at a time,
// so that it can be paused, and its result depends neither on the slices nor on the cores.
type Match []Episode

// Evaluate plays all the games with a policy, and sums them up.
func Evaluate(ctx context.Context, p policy.Policy, options Options, budget *cores.Budget) (Evaluation, error) {
	match, err := PlayPolicy(ctx, p, options, budget)
	if err != nil {
		return Evaluation{}, err
	}
	return match.Summary(options), nil
}

// PlayPolicy plays all the games, on the cores that the budget can spare.
func PlayPolicy(ctx context.Context, p policy.Policy, options Options, budget *cores.Budget) (Match, error) {
	return playAll(ctx, options, budget, func(m Match, threads int) error { return m.Play(p, threads) })
}

func playAll(ctx context.Context, options Options, budget *cores.Budget, slice func(m Match, threads int) error) (match Match, err error) {
	err = budget.Run(ctx, budget.Size(), func(threads int) (done bool, err error) {
		match.Deal(options, 4*groupSize*budget.Size()-len(match.live()))
		err = slice(match, threads)
		return len(match) == options.Games && !match.Playing(), err
	})
	return match, err
}

// Deal begins up to count more of the games.
func (m *Match) Deal(options Options, count int) {
	for range min(count, options.Games-len(*m)) {
		*m = append(*m, Episode{Game: options.NewGame(len(*m))})
	}
}

// Playing reports whether a game that was dealt has yet to end.
func (m Match) Playing() bool {
	return slices.ContainsFunc(m, func(e Episode) bool { return e.Game != nil })
}

const (
	// groupSize games share a pass through the network.
	groupSize = 8
	// A slice has this many moves of each game, which is short even on the largest board, or fewer in a large network.
	sliceMoves, sliceWork = 512, 1 << 25
)

func (m Match) live() (live []*Episode) {
	for i := range m {
		if m[i].Game != nil {
			live = append(live, &m[i])
		}
	}
	return live
}

// Play advances the games by one slice.
func (m Match) Play(p policy.Policy, threads int) error {
	groups := slices.Collect(slices.Chunk(m.live(), groupSize))
	failures, moves := make([]error, len(groups)), min(sliceMoves, sliceWork/p.Network.Shape().Parameters())
	cores.Parallel(threads, len(groups), func(i int) { failures[i] = playGreedily(p, groups[i], moves) })
	return errors.Join(failures...)
}

// playGreedily makes up to that many moves in each game, always the one with the highest Q-value.
func playGreedily(p policy.Policy, live []*Episode, moves int64) error {
	var (
		sensor  sense.Sensor
		scratch nn.Scratch
		width   = p.Observation.Width()
		states  = make([]float32, len(live)*width)
	)
	for ; moves > 0 && len(live) > 0; moves-- {
		for i, e := range live {
			sensor.Observe(p.Observation, e.Game, states[i*width:])
		}
		q := p.Network.Forward(&scratch, states[:len(live)*width])
		if !nn.Finite(q...) {
			return policy.ErrOverflow
		}
		for i, e := range live {
			e.step(p.Objective, q[i*snake.Actions:])
		}
		live = slices.DeleteFunc(live, func(e *Episode) bool { return e.Game == nil })
	}
	return nil
}

func (e *Episode) step(objective *policy.Objective, q []float32) {
	game, action := e.Game, policy.Argmax(q)
	closer := objective != nil && objective.RewardCloser != 0 && policy.LeadsCloser(game, action)
	if paid := game.Step(action); objective != nil {
		e.Values.add(objective, q[action], objective.Reward(paid == snake.FoodReward, paid == snake.DeathReward, closer))
	}
	e.endIfOver()
}

func (e *Episode) endIfOver() {
	if game := e.Game; game.Outcome() != snake.Playing {
		e.Game, e.Result = nil, Result{Score: game.Score(), Steps: game.Steps(), Outcome: game.Outcome()}
	}
}
