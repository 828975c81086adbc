package runs

import (
	"slices"

	"github.com/snakeq/snakeq/engine/curriculum"
	"github.com/snakeq/snakeq/engine/dqn"
	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/training"
)

// How far training may run ahead of the disk before it waits.
const (
	MaxPendingScores     = 1 << 18
	maxPendingParameters = 8 << 20 // of all its checkpoints together
)

// Batch is what a run produced since its last commit.
type Batch struct {
	Run         Run // as it stands after the batch
	Retention   Retention
	Since       Clock // where the run stood before the batch
	Scores      []curriculum.Score
	Diagnostics []dqn.Diagnostics
	Checkpoints []NewCheckpoint
	Thinned     []int     // numbers of earlier checkpoints to delete
	Snapshot    *Snapshot // replaces the run's snapshot, unless it is nil
}

// Until is where the run stands after the batch.
func (b *Batch) Until() Clock { return Clock{b.Run.Steps, b.Run.Seconds} }

// Clock is a moment in a run.
type Clock struct {
	Steps   int64
	Seconds float64
}

// NewCheckpoint is a checkpoint with its weights.
type NewCheckpoint struct {
	Checkpoint
	Policy policy.Policy
}

func (b *Batch) full() bool {
	return len(b.Scores) >= MaxPendingScores ||
		len(b.Checkpoints) > 1 && int64(len(b.Checkpoints))*b.Checkpoints[0].Policy.Network.Shape().Parameters() >= maxPendingParameters
}

func (b *Batch) addScores(scores []curriculum.Score) {
	b.Scores = append(b.Scores, scores...)
	for i := range scores {
		score := &scores[i]
		b.Run.Games = score.Game
		if b.Run.Counts(score.Width, score.Height, score.StartScore) {
			b.Run.BestScore = max(b.Run.BestScore, score.Score)
			b.Retention.addScore(score.Score)
		}
	}
}

// addCheckpoint thins as it goes, so that weights which would soon be deleted never reach the disk.
func (b *Batch) addCheckpoint(from *training.Checkpoint) {
	run := &b.Run
	checkpoint := Checkpoint{
		Number: b.Retention.nextNumber(from), Games: from.Games, Steps: from.Steps, Seconds: run.Seconds, CreatedAt: Now(), Evaluation: from.Evaluation,
	}
	if from.Evaluation != nil {
		// A trainer may not know of the stored best: the oldest snapshots lack its score, and a replay under a
		// larger budget passes the earlier end without evaluating it.
		checkpoint.Best = from.Best && (run.BestEvaluation == nil || from.Evaluation.SelectionScore() >= run.BestEvaluation.Evaluation.SelectionScore())
		run.LatestEvaluation = &checkpoint
		if checkpoint.Best {
			run.BestEvaluation = &checkpoint
		}
	}
	b.Checkpoints = append(b.Checkpoints, NewCheckpoint{checkpoint, from.Policy})
	for _, number := range b.Retention.addCheckpoint(checkpoint) {
		if i := slices.IndexFunc(b.Checkpoints, func(c NewCheckpoint) bool { return c.Number == number }); i >= 0 {
			b.Checkpoints = slices.Delete(b.Checkpoints, i, i+1)
		} else {
			b.Thinned = append(b.Thinned, number)
		}
	}
}
