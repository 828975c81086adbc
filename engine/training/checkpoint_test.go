package training

import (
	"bytes"
	"context"
	"reflect"
	"slices"
	"testing"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/cores"
	"github.com/snakeq/snakeq/engine/eval"
	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/snake"
)

// learner trains far enough for its checkpoints to differ, and evaluates them all.
func learner(seed uint64) config.Config {
	c := small("spatial")
	c.Seed, c.Width, c.Height, c.WarmupSteps, c.EvalGames, c.EvalRatio = seed, 4, 4, 1000, 150, 1000
	c.MaxSteps, c.DecaySteps, c.CheckpointEverySteps, c.LearningRate = 100_000, 100_000, 10_000, 0.003
	return c
}

func (h *history) best() (index int) {
	for i, c := range h.Checkpoints {
		if c.Best {
			index = i
		}
	}
	return index
}

func TestACheckpointsEvaluationIsThatOfItsWeights(t *testing.T) {
	c := learner(1)
	h := train(t, c)
	for i, checkpoint := range h.Checkpoints {
		policy, err := policy.Unmarshal(h.Weights[i])
		if err != nil {
			t.Fatal(err)
		}
		options := eval.Options{Games: checkpoint.Evaluation.Games, Width: c.Width, Height: c.Height, Seed: c.Seed | 1<<63}
		if want, err := eval.Evaluate(context.Background(), policy, options, cores.NewBudget(1)); err != nil || !reflect.DeepEqual(*checkpoint.Evaluation, want) {
			t.Errorf("checkpoint %d has %+v, want %+v (%v)", i+1, *checkpoint.Evaluation, want, err)
		}
	}
}

func TestEndingEarlySavesGamesAndPicksAsGoodACheckpoint(t *testing.T) {
	saved := 0
	for seed := range uint64(3) {
		c := learner(seed)
		early := train(t, c)
		c.EvalEndsEarly = false
		whole := train(t, c)
		// The pace of the first games stands in for the rest, so a near tie may go either way.
		picked := early.best()
		got, want := whole.Checkpoints[picked].Evaluation.SelectionScore(), whole.Checkpoints[whole.best()].Evaluation.SelectionScore()
		if games := early.Checkpoints[picked].Evaluation.Games; games != c.EvalGames || got < want-0.01 {
			t.Errorf("seed %d: checkpoint %d was picked on %d games, with a score of %v against %v", seed, picked+1, games, got, want)
		}
		for i, checkpoint := range early.Checkpoints {
			if checkpoint.Evaluation.Games < config.MinEvalGames || whole.Checkpoints[i].Evaluation.Games != c.EvalGames {
				t.Errorf("seed %d: checkpoint %d had %d games, and %d when whole", seed, i+1, checkpoint.Evaluation.Games, whole.Checkpoints[i].Evaluation.Games)
			}
			saved += c.EvalGames - checkpoint.Evaluation.Games
		}
	}
	if saved == 0 {
		t.Error("no evaluation ended early")
	}
}

func played(wins, losses, losingScore int) eval.Match {
	return slices.Concat(
		slices.Repeat(eval.Match{{Result: eval.Result{Score: 397, Steps: 1000, Outcome: snake.Won}}}, wins),
		slices.Repeat(eval.Match{{Result: eval.Result{Score: losingScore, Steps: 5, Outcome: snake.Stalled}}}, losses))
}

func TestAnEvaluationGoesOnOnlyIfItCanFinishAndWin(t *testing.T) {
	c := small("spatial")
	c.EvalRatio, c.ParallelGames, c.MaxSteps = 1, 1, 1_000_000
	options := eval.Options{Games: 400, Width: 20, Height: 20}
	weak, flawless := played(300, 100, 200).Summary(options).SelectionScore(), played(400, 0, 0).Summary(options).SelectionScore()
	for name, test := range map[string]struct {
		match     eval.Match // 400 of its wins take 400,000 moves
		steps     int64
		selection selection
		want      bool
	}{
		"room for all its games":       {played(32, 0, 0), 500_000, selection{EvaluationSteps: 99_000, BestScore: flawless}, true},
		"room for most of them":        {played(32, 0, 0), 500_000, selection{EvaluationSteps: 101_000, BestScore: weak}, false},
		"the last, past its allowance": {played(2000, 0, 0), 1_000_000, selection{EvaluationSteps: 2_000_000}, false},
		"no room, but the last":        {played(32, 0, 0), 1_000_000, selection{EvaluationSteps: 2_000_000, BestScore: weak}, true},
		"a loss, against the weak":     {played(31, 1, 396), 500_000, selection{BestScore: weak}, true},
		"a loss, against the clean":    {played(31, 1, 396), 500_000, selection{BestScore: flawless}, false},
	} {
		run := begin(t, c)
		run.match, run.trainer.VectorSteps, run.selection = test.match, test.steps, test.selection
		if got := run.worthAnotherBatch(options); got != test.want {
			t.Errorf("%s: playing on is %v", name, got)
		}
	}
}

func TestTheFirstEvaluationWaitsUntilWholeGamesAreAffordable(t *testing.T) {
	c, _ := config.OfPreset("spatial")
	c.ReplaySize = 10_000
	for _, test := range []struct {
		steps, evaluationSteps int64
		evaluated              bool
	}{{1_600_000, 0, false}, {3_200_000, 0, true}, {1_600_000, 200_000, true}} {
		run := begin(t, c)
		run.trainer.VectorSteps, run.selection.EvaluationSteps = test.steps/int64(c.ParallelGames), test.evaluationSteps
		report, err := run.Advance(1)
		if err != nil || (report.Evaluating != nil) != test.evaluated || !test.evaluated && report.Checkpoint == nil {
			t.Errorf("%+v: got %+v and %v", test, report, err)
		}
	}
}

// midMatch advances to the middle of an evaluation.
func midMatch(t *testing.T, c config.Config) (*Run, *history) {
	t.Helper()
	run, h := begin(t, c), new(history)
	for !run.match.Playing() || len(run.match) <= evalBatch {
		if run.Done() {
			t.Fatal("no evaluation paused in its second batch")
		}
		h.advance(t, run)
	}
	return run, h
}

// patient has games that outlast a slice.
func patient() config.Config {
	c := small("spatial")
	c.Width, c.Height, c.MaxSteps, c.CheckpointEverySteps, c.WarmupSteps, c.LearningRate = 20, 20, 100_000, 0, 1000, 0.003
	c.EvalGames, c.EvalEndsEarly = evalBatch+8, false
	return c
}

func TestASnapshotKeepsAnEvaluationInProgress(t *testing.T) {
	c := patient()
	run, h := midMatch(t, c)
	restored := restore(t, c, run.Snapshot())
	if len(restored.match) != len(run.match) || !restored.match.Playing() {
		t.Errorf("%d of %d games were restored", len(restored.match), len(run.match))
	}
	if !reflect.DeepEqual(h.finish(t, restored), train(t, c)) {
		t.Error("the restored run differs")
	}
}

func TestALargerBudgetCallsOffTheLastEvaluation(t *testing.T) {
	c := patient()
	run, h := midMatch(t, c)
	c.MaxSteps += 20_000
	h.finish(t, restore(t, c, run.Snapshot()))
	if whole := train(t, c); !reflect.DeepEqual(h.Checkpoints, whole.Checkpoints) || !bytes.Equal(h.finalWeights(), whole.finalWeights()) {
		t.Error("games of the earlier weights counted for the later ones")
	}
}
