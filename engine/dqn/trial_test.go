package dqn

import (
	"bytes"
	"context"
	"reflect"
	"testing"

	"github.com/snakeq/snakeq/engine/policy"
)

// learner trains far enough for its checkpoints to differ, and evaluates them all.
func learner(seed uint64) Config {
	c := small("spatial")
	c.Seed, c.Width, c.Height, c.WarmupSteps, c.EvalGames, c.EvalRatio = seed, 4, 4, 1000, 150, 1000
	c.MaxSteps, c.DecaySteps, c.CheckpointEverySteps, c.LearningRate = 100_000, 100_000, 10_000, 0.003
	return c
}

func (h *history) best() (best Checkpoint) {
	for _, c := range h.Checkpoints {
		if best.Evaluation == nil || c.Evaluation.Merit() >= best.Evaluation.Merit() {
			best = c
		}
	}
	return best
}

func TestATrialIsAnEvaluationPlayedInSlices(t *testing.T) {
	c := learner(1)
	h := train(t, c)
	for i, checkpoint := range h.Checkpoints {
		policy, err := policy.Unmarshal(h.Weights[i])
		if err != nil {
			t.Fatal(err)
		}
		options := EvalOptions{Games: checkpoint.Evaluation.Games, Width: c.Width, Height: c.Height, Seed: c.Seed | 1<<63}
		if want, err := Evaluate(context.Background(), policy, options); err != nil || !reflect.DeepEqual(*checkpoint.Evaluation, want) {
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
		got, want := early.best(), whole.best()
		if merit := whole.Checkpoints[got.Number-1].Evaluation.Merit(); got.Evaluation.Games != c.EvalGames || merit < want.Evaluation.Merit()-0.01 {
			t.Errorf("seed %d: checkpoint %d was picked on %d games, with a merit of %v against %v", seed, got.Number, got.Evaluation.Games, merit, want.Evaluation.Merit())
		}
		for i, checkpoint := range early.Checkpoints {
			if checkpoint.Evaluation.Games < minEvalGames || whole.Checkpoints[i].Evaluation.Games != c.EvalGames {
				t.Errorf("seed %d: checkpoint %d had %d games, and %d when whole", seed, i+1, checkpoint.Evaluation.Games, whole.Checkpoints[i].Evaluation.Games)
			}
			saved += c.EvalGames - checkpoint.Evaluation.Games
		}
	}
	if saved == 0 {
		t.Error("no evaluation ended early")
	}
}

func TestATrialGoesOnOnlyIfItCanFinishAndWin(t *testing.T) {
	c := spatial()
	c.EvalRatio, c.ParallelGames, c.MaxSteps = 1, 1, 1_000_000
	options := EvalOptions{Games: 400, Width: 20, Height: 20}
	weak, flawless := results(300, 100, 200).Merit(), results(400, 0, 0).Merit()
	for name, test := range map[string]struct {
		trial  trial // 400 of its wins take 400,000 moves
		counts counts
		want   bool
	}{
		"room for all its games":    {played(32, 0, 0), counts{Ticks: 500_000, EvaluationSteps: 99_000, BestMerit: flawless}, true},
		"room for most of them":     {played(32, 0, 0), counts{Ticks: 500_000, EvaluationSteps: 101_000, BestMerit: weak}, false},
		"no room, but the last":     {played(32, 0, 0), counts{Ticks: 1_000_000, EvaluationSteps: 2_000_000, BestMerit: weak}, true},
		"a loss, against the weak":  {played(31, 1, 396), counts{Ticks: 500_000, BestMerit: weak}, true},
		"a loss, against the clean": {played(31, 1, 396), counts{Ticks: 500_000, BestMerit: flawless}, false},
	} {
		trainer := Trainer{config: c, trial: test.trial, counts: test.counts}
		if got := trainer.worthAnotherHeat(options); got != test.want {
			t.Errorf("%s: playing on is %v", name, got)
		}
	}
}

func TestTheBestCaseWinsTheRestAtTheSamePace(t *testing.T) {
	if got, want := played(30, 2, 100).bestCase(EvalOptions{Games: 400, Width: 20, Height: 20}), results(398, 2, 100); got.Games != 400 ||
		got.Outcomes != want.Outcomes || got.MeanScore != want.MeanScore || *got.MeanStepsToWin != 1000 {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

// midTrial advances to the middle of an evaluation.
func midTrial(t *testing.T, c Config) (*Trainer, *history) {
	t.Helper()
	trainer, h := begin(t, c), new(history)
	for !trainer.trial.playing() || len(trainer.trial) <= heatGames {
		if trainer.Done() {
			t.Fatal("no evaluation paused in its second heat")
		}
		h.advance(t, trainer)
	}
	return trainer, h
}

// patient has games that outlast a slice.
func patient() Config {
	c := small("spatial")
	c.Width, c.Height, c.MaxSteps, c.CheckpointEverySteps, c.WarmupSteps, c.LearningRate = 20, 20, 100_000, 0, 1000, 0.003
	c.EvalGames, c.EvalEndsEarly = heatGames+crewSize, false
	return c
}

func TestASnapshotKeepsAnEvaluationInProgress(t *testing.T) {
	c := patient()
	trainer, h := midTrial(t, c)
	restored := restore(t, c, trainer.Snapshot())
	if len(restored.trial) != len(trainer.trial) || !restored.trial.playing() {
		t.Errorf("%d of %d games were restored", len(restored.trial), len(trainer.trial))
	}
	if !reflect.DeepEqual(h.finish(t, restored), train(t, c)) {
		t.Error("the restored run differs")
	}
}

func TestALargerBudgetCallsOffTheLastEvaluation(t *testing.T) {
	c := patient()
	trainer, h := midTrial(t, c)
	c.MaxSteps += 20_000
	h.finish(t, restore(t, c, trainer.Snapshot()))
	if whole := train(t, c); !reflect.DeepEqual(h.Checkpoints, whole.Checkpoints) || !bytes.Equal(h.finalWeights(), whole.finalWeights()) {
		t.Error("games of the earlier weights counted for the later ones")
	}
}
