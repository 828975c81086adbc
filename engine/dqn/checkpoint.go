package dqn

import (
	"errors"

	"github.com/snakeq/snakeq/engine/policy"
)

// Checkpoint is the policy as it stood at one point of a run.
type Checkpoint struct {
	Number       int
	Games, Steps int64
	Policy       policy.Policy
	// Evaluation is nil unless the checkpoint was evaluated.
	Evaluation *Evaluation
}

// checkpointDue reports that a period has passed since the latest checkpoint,
// or that the budget is spent and the latest is not of the final weights.
func (t *Trainer) checkpointDue() bool {
	games, steps := t.Games(), t.Steps()
	return crossed(t.CheckpointGames, games, t.config.CheckpointEveryGames) ||
		crossed(t.CheckpointSteps, steps, t.config.CheckpointEverySteps) ||
		t.budgetSpent() && (games > t.CheckpointGames || steps > t.CheckpointSteps)
}

// crossed reports whether a count passed a multiple of period on its way.
func crossed(from, to, period int64) bool {
	return period > 0 && from != to && from/period != to/period
}

// checkpoint works on the checkpoint that is due, and reports it once its evaluation is over.
func (t *Trainer) checkpoint() (report Report, err error) {
	c := &t.config
	p := policy.Policy{Observation: c.observation(), Network: t.orLearner(t.average)}
	report.Evaluated = c.EvalGames > 0 && t.withinRation(0)

	var evaluation *Evaluation
	if report.Evaluated {
		if evaluation, err = t.evaluate(p); errors.Is(err, policy.ErrOverflow) {
			return report, t.diverged("a Q-value")
		} else if evaluation == nil {
			return report, err
		}
		t.EvaluationSteps += evaluation.Steps
		t.BestMerit = max(t.BestMerit, evaluation.Merit())
	}
	t.trial = nil
	t.Checkpoints, t.CheckpointGames, t.CheckpointSteps = t.Checkpoints+1, t.Games(), t.Steps()
	p.Network = p.Network.Clone()
	report.Checkpoint = &Checkpoint{t.Checkpoints, t.Games(), t.Steps(), p, evaluation}
	return report, nil
}
