package training

import (
	"reflect"
	"testing"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/cores"
	"github.com/snakeq/snakeq/engine/eval"
	"github.com/snakeq/snakeq/engine/policy"
)

// everything has every option on that leaves state behind.
func everything(alpha float64) config.Config {
	c := small("spatial")
	c.Width, c.Height, c.CurriculumSizes, c.CurriculumSteps = 8, 8, []int{4, 4, 6, 9}, []int{4000, 1, 6000, 1}
	c.Dueling, c.DoubleDQN, c.PriorityAlpha, c.HuberDelta, c.AdvantageLearning, c.TargetTau = true, true, alpha, 1, 0.5, 0.5
	c.ExplorationPriority, c.DeathPriority, c.RewardCloser, c.TrainEvery, c.BlindTo = 8, 4, 0.1, 2, []string{"cuts"}
	c.WarmupSteps, c.LearningStarts, c.CheckpointEverySteps, c.EvalRatio, c.EvalGames, c.TestGames = 500, 700, 5000, 1000, 40, 40
	return c
}

func TestEveryOptionSurvivesASnapshotAtAnyPause(t *testing.T) {
	for _, alpha := range []float64{0, 0.6} {
		c, interrupted := everything(alpha), new(history)
		for run := begin(t, c); !run.Done(); {
			run = restore(t, c, run.Snapshot())
			interrupted.advance(t, run)
		}
		if !reflect.DeepEqual(interrupted, train(t, c)) || len(interrupted.Diagnostics) == 0 || interrupted.Test == nil {
			t.Errorf("with priority_alpha %v the restored run differs, or lacks diagnostics or its test", alpha)
		}
	}
}

func TestACurriculumIsOneRunOnGrowingBoards(t *testing.T) {
	c := everything(0)
	c.PracticeShare = 0
	h := train(t, c)
	round := int64(c.ParallelGames * c.Lag)
	for i, s := range h.Scores {
		side := 8
		if began := s.RunSteps - round; began < 4000 {
			side = 4
		} else if began < 10_000 {
			side = 6
		}
		if s.Game != int64(i+1) || s.Width != side {
			t.Fatalf("score %d is %+v, want it on %dx%[3]d", i+1, s, side)
		}
	}
	for _, checkpoint := range h.Checkpoints {
		if evaluated := checkpoint.Evaluation != nil; evaluated != (checkpoint.Steps > 10_000+round) || evaluated && checkpoint.Evaluation.Width != 8 {
			t.Errorf("the checkpoint at %d has the evaluation %+v", checkpoint.Steps, checkpoint.Evaluation)
		}
	}
}

func TestTheTestPlaysTheBestAndTheFinalWeightsOnOtherGames(t *testing.T) {
	c := small("classic")
	c.TestGames, c.CheckpointEveryGames, c.EvalRatio = c.EvalGames, 10, 1000
	h := train(t, c)
	best, last := h.best(), len(h.Checkpoints)-1
	if best == last {
		t.Fatal("the final weights are the best, which tests nothing")
	}
	for i, got := range map[int]*eval.Evaluation{best: h.Test.Best, last: h.Test.Final} {
		p, _ := policy.Unmarshal(h.Weights[i])
		options := eval.Options{Games: c.TestGames, Width: c.Width, Height: c.Height, Seed: c.Seed | 3<<62}
		want, err := eval.Evaluate(t.Context(), p, options, cores.NewBudget(1))
		if err != nil || !reflect.DeepEqual(*got, want) || got.Steps == h.Checkpoints[i].Evaluation.Steps {
			t.Errorf("checkpoint %d tested as %+v, want %+v (%v)", i+1, *got, want, err)
		}
	}
}

func TestRewardsChangeTrainingButNotScores(t *testing.T) {
	c := small("classic")
	c.Epsilon, c.EpsilonGames = 1, 0 // so that both play the same games
	plain := train(t, c)
	c.RewardFood, c.RewardCloser = -5, 1
	if shaped := train(t, c); !reflect.DeepEqual(shaped.Scores, plain.Scores) || reflect.DeepEqual(shaped.Diagnostics, plain.Diagnostics) {
		t.Error("the rewards changed the scores, or did not change the targets")
	}
}
