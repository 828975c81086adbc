package dqn

import (
	"context"
	"errors"
)

// Checkpoint is the policy as it stood at one point of a run.
type Checkpoint struct {
	Number       int
	Games, Steps int64
	Policy       Policy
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

func (t *Trainer) checkpoint(ctx context.Context) (*Checkpoint, error) {
	c := &t.config
	checkpoint := &Checkpoint{
		Number: t.Checkpoints + 1, Games: t.Games(), Steps: t.Steps(),
		Policy: Policy{c.observation(), t.orLearner(t.average).Clone()},
	}
	// Evaluation is rationed by moves rather than by time, to stay repeatable.
	affordable := float64(t.EvaluationSteps) < c.EvalRatio*float64(t.Steps())
	if c.EvalGames > 0 && (affordable || t.budgetSpent()) {
		// Every checkpoint gets the same seeds, and ones that no request can
		// name, so a later evaluation by hand is always on fresh games.
		options := EvalOptions{Games: c.EvalGames, Width: c.Width, Height: c.Height, Seed: c.Seed | 1<<63, Cores: c.Cores()}
		evaluation, err := Evaluate(ctx, checkpoint.Policy, options)
		if errors.Is(err, ErrOverflow) {
			return nil, t.diverged("a Q-value")
		} else if err != nil {
			return nil, err
		}
		checkpoint.Evaluation = &evaluation
		t.EvaluationSteps += evaluation.Steps
	}
	t.Checkpoints, t.CheckpointGames, t.CheckpointSteps = checkpoint.Number, checkpoint.Games, checkpoint.Steps
	return checkpoint, nil
}
