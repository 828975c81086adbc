package dqn

import (
	"context"
	"slices"

	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/snake"
)

const (
	// heatGames is how many games of a trial are played at once. It is at least
	// minEvalGames, since a trial may end after any heat.
	heatGames = 4 * crewSize
	// sliceMoves keeps a slice short on the largest board, where sensing is slow.
	sliceMoves = 512
)

// trial is a checkpoint's evaluation in progress: the games begun so far. It is
// played a slice at a time and goes into snapshots, so a stop or a crash need
// not repeat it.
type trial []evalGame

// evaluate plays a slice of the trial, and returns the evaluation once it is over.
func (t *Trainer) evaluate(p policy.Policy) (*Evaluation, error) {
	c := &t.config
	// Every checkpoint gets the same seeds, and ones that no request can
	// name, so a later evaluation by hand is always on fresh games.
	options := EvalOptions{Games: c.EvalGames, Width: c.Width, Height: c.Height, Seed: c.Seed | 1<<63}
	if begun := len(t.trial); !t.trial.playing() {
		t.trial = append(t.trial, make(trial, min(heatGames, c.EvalGames-begun))...)
		options.deal(begun, t.trial[begun:])
	}

	heat := t.trial[(len(t.trial)-1)/heatGames*heatGames:]
	err := inCrews(context.Background(), c.Cores(), heat, func(ctx context.Context, _ int, crew []evalGame) error {
		return playGreedily(ctx, p, crew, int(min(sliceMoves, sliceWork/c.parameters())))
	})
	if err != nil || heat.playing() {
		return nil, err
	}
	if len(t.trial) == c.EvalGames || c.EvalEndsEarly && !t.worthAnotherHeat(options) {
		return new(summarise(t.trial, options)), nil
	}
	return nil, nil
}

// worthAnotherHeat saves the ration for the checkpoints that may become the best,
// and saves it up until one of them can play all its games.
func (t *Trainer) worthAnotherHeat(options EvalOptions) bool {
	cost := summarise(t.trial, options).Steps * int64(options.Games) / int64(len(t.trial))
	return t.withinRation(cost) && t.trial.bestCase(options).Merit() >= t.BestMerit
}

// withinRation reports whether evaluations may go on after that many more moves.
// They are rationed by moves rather than by time, to stay repeatable, and the
// last checkpoint is exempt.
func (t *Trainer) withinRation(moves int64) bool {
	return t.budgetSpent() || float64(t.EvaluationSteps+moves) < t.config.EvalRatio*float64(t.Steps())
}

func (tr trial) playing() bool {
	return slices.ContainsFunc(tr, func(g evalGame) bool { return !g.ended() })
}

// bestCase is the evaluation if all the games to come were won, at the pace of the wins so far.
func (tr trial) bestCase(options EvalOptions) Evaluation {
	soFar := summarise(tr, options)
	win := Score{Score: int(soFar.perfectScore()), Outcome: snake.Won}
	if soFar.MeanStepsToWin != nil {
		win.Steps = int(*soFar.MeanStepsToWin)
	}
	return summarise(slices.Concat(tr, slices.Repeat(trial{{Result: win}}, options.Games-len(tr))), options)
}
