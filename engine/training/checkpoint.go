package training

import (
	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/eval"
	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/policy"
)

// Checkpoint is the policy as it stood at one point of a run.
type Checkpoint struct {
	Games, Steps int64
	Policy       policy.Policy
	// Evaluation is nil unless the checkpoint was evaluated.
	Evaluation *eval.Evaluation
	// Best marks one that is at least as good as all before it.
	Best bool
}

// selection is where the choice of the best checkpoint stands. Snapshots store it.
type selection struct {
	Games           int64   `json:"games"` // at the latest checkpoint
	Steps           int64   `json:"steps"`
	EvaluationSteps int64   `json:"evaluation_steps"`
	BestScore       float64 `json:"best_score"` // the highest selection score so far
	// StartPending marks starting weights that have yet to become checkpoint 0.
	StartPending bool `json:"start_pending"`
}

const (
	// evalBatch games are dealt at once. It is at least config.MinEvalGames, since an evaluation may end after any batch.
	evalBatch = 32
	// minAllowance, about a second of moves, lets even a short run judge its first and last weights well.
	minAllowance = 2_000_000
	// After survivalSteps of training, a board-filling policy seldom crashes early, so its games are long.
	survivalSteps = 1_000_000
)

// checkpointDue reports that the weights are those that the run started from, that a period has passed, or
// that the budget is spent and the latest checkpoint is not of the final weights.
func (r *Run) checkpointDue() bool {
	latest := &r.selection
	return latest.StartPending || r.periodPassed() || r.budgetSpent() && (r.Games() > latest.Games || r.Steps() > latest.Steps)
}

func (r *Run) periodPassed() bool {
	return crossed(r.selection.Games, r.Games(), r.config.CheckpointEveryGames) || crossed(r.selection.Steps, r.Steps(), r.config.CheckpointEverySteps)
}

// crossed reports whether a count passed a multiple of period on its way.
func crossed(from, to, period int64) bool {
	return period > 0 && from != to && from/period != to/period
}

// checkpoint works on the checkpoint that is due, and reports it once its evaluation is over.
func (r *Run) checkpoint(threads int, report *Report) (err error) {
	c, s := &r.config, &r.selection
	checkpoint := Checkpoint{Games: r.Games(), Steps: r.Steps(), Policy: r.policyOf(r.trainer.Policy())}
	// The first and the last weights are always evaluated. That is not charged to eval_ratio, so a run
	// that is given a larger budget evaluates the same checkpoints as one that had it from the start.
	onTarget := r.stageConfig.Width == c.Width && r.stageConfig.Height == c.Height
	scheduled := r.periodPassed() && onTarget && r.withinRatio(r.reserve())
	if c.EvalGames > 0 && (scheduled || r.allowance() > 0) {
		// Every checkpoint gets the same games, and ones that no request can
		// name, so a later evaluation by hand is always on fresh games.
		options := eval.Options{Games: c.EvalGames, Width: c.Width, Height: c.Height, Seed: c.Seed | 1<<63}
		if err := r.playSlice(checkpoint.Policy, options, threads); err != nil {
			return err
		}
		report.Evaluating = new(r.progress(options))
		if c.EvalEndsEarly {
			*report.Evaluating = max(*report.Evaluating, config.Spent(r.matchSteps(), r.allowance()))
		}
		if r.match.Playing() || len(r.match) < c.EvalGames && (!c.EvalEndsEarly || r.worthAnotherBatch(options)) {
			return nil
		}
		checkpoint.Evaluation = new(r.match.Summary(options))
		score := checkpoint.Evaluation.SelectionScore()
		checkpoint.Best, s.BestScore = score >= s.BestScore, max(score, s.BestScore)
		if scheduled {
			s.EvaluationSteps += checkpoint.Evaluation.Steps
		}
	}
	r.match, s.Games, s.Steps, s.StartPending = nil, r.Games(), r.Steps(), false
	checkpoint.Policy.Network = checkpoint.Policy.Network.Clone()
	if checkpoint.Best && c.TestGames > 0 {
		r.best = checkpoint.Policy.Network
	}
	report.Checkpoint = &checkpoint
	return nil
}

func (r *Run) policyOf(network *nn.Network) policy.Policy {
	return policy.Policy{Observation: r.config.Sensing(), Network: network, Origin: r.config.Origin()}
}

// worthAnotherBatch spends moves only on a checkpoint that may become the best. The first and the last play
// while their allowance lasts. For the others, moves are saved up until one can play all its games.
func (r *Run) worthAnotherBatch(options eval.Options) bool {
	played, moves := int64(len(r.match)), r.matchSteps()
	affordable := r.withinRatio(moves*int64(options.Games)/played) || moves*(played+evalBatch)/played <= r.allowance()
	return affordable && r.match.BestCase(options).SelectionScore() >= r.selection.BestScore
}

// reserve is the moves that eval_ratio must have room for before an evaluation begins. A young policy plays the
// longest games of all. Judged too soon, it would use up the ratio, and so stay the best for much of the run.
func (r *Run) reserve() int64 {
	if r.config.EvalEndsEarly && r.selection.EvaluationSteps == 0 && r.Steps() >= survivalSteps {
		return evalBatch * r.config.MovesToWin()
	}
	return 0
}

// withinRatio reports whether evaluations may go on after that many more moves. Their budget is in moves
// rather than time, to stay repeatable.
func (r *Run) withinRatio(moves int64) bool {
	return float64(r.selection.EvaluationSteps+moves) < r.config.EvalRatio*float64(r.Steps())
}

// allowance is the moves that the evaluation of the first or the last weights has to itself, and 0 for any others.
func (r *Run) allowance() int64 {
	if !r.selection.StartPending && !r.budgetSpent() {
		return 0
	}
	return max(minAllowance, int64(r.config.EvalRatio*float64(max(r.Steps(), r.config.MaxSteps))))
}
