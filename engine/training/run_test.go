package training

import (
	"bytes"
	"context"
	"errors"
	"reflect"
	"testing"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/cores"
	"github.com/snakeq/snakeq/engine/dqn"
	"github.com/snakeq/snakeq/engine/eval"
	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/snake"
)

func TestTheSeedDecidesTheRun(t *testing.T) {
	for _, preset := range config.PresetNames() {
		c := small(preset)
		first, again := train(t, c), train(t, c)
		c.Seed = 1
		if !reflect.DeepEqual(first, again) {
			t.Errorf("%s: seed 0 gave two different runs", preset)
		}
		if reflect.DeepEqual(first.Scores, train(t, c).Scores) {
			t.Errorf("%s: seeds 0 and 1 gave the same scores", preset)
		}
	}
}

func TestOneCoreGivesTheSameRunAsTwo(t *testing.T) {
	one, run := new(history), begin(t, small("spatial"))
	one.oneCore = true
	if one.finish(t, run); !reflect.DeepEqual(one.Weights, train(t, small("spatial")).Weights) {
		t.Error("the number of cores changed the run")
	}
}

func TestRestoringAtEveryPauseChangesNothing(t *testing.T) {
	for _, preset := range config.PresetNames() {
		c := small(preset)
		interrupted := new(history)
		for run := begin(t, c); !run.Done(); {
			run = restore(t, c, run.Snapshot())
			interrupted.advance(t, run)
		}
		if !reflect.DeepEqual(interrupted, train(t, c)) {
			t.Errorf("%s: the restored run differs", preset)
		}
	}
}

func TestAnExtendedRunEqualsALongerOne(t *testing.T) {
	for _, preset := range config.PresetNames() {
		c := small(preset)
		c.MaxSteps, c.MaxGames = 0, 100
		run := begin(t, c)
		extended := new(history).finish(t, run)
		if len(extended.Scores) != 100 {
			t.Errorf("%s: a budget of 100 games reported %d", preset, len(extended.Scores))
		}
		c.MaxGames = 200
		extended.finish(t, restore(t, c, run.Snapshot()))
		whole := train(t, c)
		if !reflect.DeepEqual(extended.Scores, whole.Scores) || !bytes.Equal(extended.finalWeights(), whole.finalWeights()) {
			t.Errorf("%s: 100 games and 100 more differ from 200", preset)
		}
	}
}

func TestCheckpointsArePeriodicAndTheLastIsEvaluated(t *testing.T) {
	c := small("classic")
	c.EvalRatio = 0
	var games []int64
	checkpoints := train(t, c).Checkpoints
	for i, checkpoint := range checkpoints {
		games = append(games, checkpoint.Games)
		if last := i == len(checkpoints)-1; (checkpoint.Evaluation != nil) != last {
			t.Errorf("checkpoint %d is %+v", i+1, checkpoint)
		}
	}
	if want := []int64{50, 100, 150, 160}; !reflect.DeepEqual(games, want) {
		t.Errorf("checkpoints at games %v, want %v", games, want)
	}
}

func TestScoresTellWholeGamesFromTheRest(t *testing.T) {
	c := small("spatial")
	c.MaxSteps = 100_000
	var practice, midway, whole int
	for i, s := range train(t, c).Scores {
		switch {
		case s.Game != int64(i+1) || s.Outcome == snake.Playing || s.Score < s.StartScore || s.Steps <= s.Score-s.StartScore-1:
			t.Fatalf("score %d is %+v", i+1, s)
		case s.Width != c.Width || s.Height != c.Height:
			practice++
		case s.StartScore > 0:
			midway++
		default:
			whole++
		}
	}
	if practice == 0 || midway == 0 || whole == 0 {
		t.Errorf("%d practice, %d midway and %d whole games; want some of each", practice, midway, whole)
	}
}

func TestDivergenceIsAnError(t *testing.T) {
	for _, preset := range config.PresetNames() {
		c := small(preset)
		c.LearningRate = 1e30
		var err error
		for run := begin(t, c); err == nil && !run.Done(); {
			_, err = run.Advance(2)
		}
		if !errors.Is(err, dqn.ErrDiverged) {
			t.Errorf("%s: got %v, want divergence", preset, err)
		}
	}
}

func TestEveryObservationTrainsOnAnyBoardWithAnyLayers(t *testing.T) {
	for _, observation := range config.PresetNames() {
		for i, hidden := range [][]int{{}, {1}, {50, 7, 33}} {
			c := small("classic")
			c.Observation, c.Hidden, c.MaxGames = small(observation).Observation, hidden, 20
			c.Width, c.Height = []int{4, 64, 5}[i], []int{4, 63, 64}[i]
			if h := train(t, c); len(h.Scores) != 20 || len(h.Checkpoints) != 1 {
				t.Errorf("%s with %v: %d scores, %d checkpoints", c.Observation, hidden, len(h.Scores), len(h.Checkpoints))
			}
		}
	}
}

func TestSpatialLearnsToFillASmallBoard(t *testing.T) {
	c, _ := config.OfPreset("spatial")
	c.Width, c.Height, c.MaxSteps, c.DecaySteps = 6, 6, 1_000_000, 1_000_000
	wins := func(p policy.Policy) float64 {
		e, err := eval.Evaluate(context.Background(), p, eval.Options{Games: 300, Width: 6, Height: 6}, cores.NewBudget(2))
		if err != nil {
			t.Fatal(err)
		}
		return e.WinRate
	}
	run := begin(t, c)
	before := wins(policy.Policy{Observation: c.Sensing(), Network: run.trainer.Policy()})
	new(history).finish(t, run)
	if after := wins(policy.Policy{Observation: c.Sensing(), Network: run.trainer.Policy()}); before > 0.05 || after < 0.75 {
		t.Errorf("it won %.0f%% before training and %.0f%% after, want under 5%% and over 75%%", 100*before, 100*after)
	}
}

func TestOpeningsHaveNoScores(t *testing.T) {
	c := small("classic")
	c.ParallelGames, c.OpeningShare = 2, 0.5
	run, moves := begin(t, c), int64(0)
	for _, score := range new(history).finish(t, run).Scores {
		moves += int64(score.Steps)
	}
	if moves != run.Steps()/2 {
		t.Errorf("the scores hold %d moves, but the one env that is scored made %d", moves, run.Steps()/2)
	}
}
