package training

import (
	"errors"

	"github.com/snakeq/snakeq/engine/eval"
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
}

// evalBatch games are dealt at once. It is at least config.MinEvalGames, since an evaluation may end after any batch.
const evalBatch = 32

// checkpointDue reports that a period has passed since the latest checkpoint,
// or that the budget is spent and the latest is not of the final weights.
func (r *Run) checkpointDue() bool {
	c, latest, games, steps := &r.config, &r.selection, r.Games(), r.Steps()
	return crossed(latest.Games, games, c.CheckpointEveryGames) || crossed(latest.Steps, steps, c.CheckpointEverySteps) ||
		r.budgetSpent() && (games > latest.Games || steps > latest.Steps)
}

// crossed reports whether a count passed a multiple of period on its way.
func crossed(from, to, period int64) bool {
	return period > 0 && from != to && from/period != to/period
}

// checkpoint works on the checkpoint that is due, and reports it once its evaluation is over.
func (r *Run) checkpoint(threads int, report *Report) (err error) {
	s := &r.selection
	checkpoint := Checkpoint{Games: r.Games(), Steps: r.Steps(), Policy: policy.Policy{Observation: r.config.Sensing(), Network: r.trainer.Policy()}}
	if report.Evaluated = r.config.EvalGames > 0 && r.withinBudget(0); report.Evaluated {
		if checkpoint.Evaluation, err = r.evaluate(checkpoint.Policy, threads); checkpoint.Evaluation == nil {
			return err
		}
		score := checkpoint.Evaluation.SelectionScore()
		checkpoint.Best, s.BestScore = score >= s.BestScore, max(score, s.BestScore)
		s.EvaluationSteps += checkpoint.Evaluation.Steps
	}
	r.match, s.Games, s.Steps = nil, r.Games(), r.Steps()
	checkpoint.Policy.Network = checkpoint.Policy.Network.Clone()
	report.Checkpoint = &checkpoint
	return nil
}

// evaluate plays a slice of the match, and returns the evaluation once it is over.
func (r *Run) evaluate(p policy.Policy, threads int) (*eval.Evaluation, error) {
	c := &r.config
	// Every checkpoint gets the same games, and ones that no request can
	// name, so a later evaluation by hand is always on fresh games.
	options := eval.Options{Games: c.EvalGames, Width: c.Width, Height: c.Height, Seed: c.Seed | 1<<63}
	if !r.match.Playing() {
		r.match.Deal(options, evalBatch)
	}
	if err := r.match.Play(p, threads); errors.Is(err, policy.ErrOverflow) {
		return nil, r.trainer.Diverged("a Q-value")
	}
	if r.match.Playing() || len(r.match) < c.EvalGames && (!c.EvalEndsEarly || r.worthAnotherBatch(options)) {
		return nil, nil
	}
	return new(r.match.Summary(options)), nil
}

// worthAnotherBatch saves the budget for the checkpoints that may become the best,
// and saves it up until one of them can play all its games.
func (r *Run) worthAnotherBatch(options eval.Options) bool {
	cost := r.match.Summary(options).Steps * int64(options.Games) / int64(len(r.match))
	return r.withinBudget(cost) && r.match.BestCase(options).SelectionScore() >= r.selection.BestScore
}

// withinBudget reports whether evaluations may go on after that many more moves. Their budget is in
// moves rather than time, to stay repeatable, and the last checkpoint is exempt.
func (r *Run) withinBudget(moves int64) bool {
	return r.budgetSpent() || float64(r.selection.EvaluationSteps+moves) < r.config.EvalRatio*float64(r.Steps())
}
