// Command train regenerates the built-in policies. From the repository's root:
//
//	go run ./engine/builtin/train [name ...]
//
// With no name it trains all three.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/cores"
	"github.com/snakeq/snakeq/engine/eval"
	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/snake"
	"github.com/snakeq/snakeq/engine/training"
)

func main() {
	log.SetFlags(0)
	names := os.Args[1:]
	if len(names) == 0 {
		names = config.PresetNames()
	}
	for _, name := range names {
		if err := regenerate(name); err != nil {
			log.Fatalf("%s: %v", name, err)
		}
	}
}

// recipe is the preset with seed 1. The built-in spatial will be asked to play
// on any board, so it practises on larger ones and for longer.
func recipe(name string) (config.Config, bool) {
	c, ok := config.OfPreset(name)
	c.Seed = 1
	if name == "spatial" {
		c.PracticeShare, c.PracticeSizes = 0.5, []int{50, 70, 50, 70, 30, 160, 50, 130}
		c.MaxSteps, c.DecaySteps = 60_000_000, 60_000_000
		c.CheckpointEverySteps, c.EvalGames, c.EvalRatio, c.EvalEndsEarly = 7_500_000, 400, 2, false
		// With the preset's values for these, the checkpoint that also fills other boards wins more slowly.
		c.Gamma, c.RewardScale, c.AverageRate = 0.999, 0.03, 0.0003
		c.Epsilon, c.EpsilonSpread = 0.01, 0.01
		c.OpeningShare, c.EndingReplays, c.RestartShare, c.HungerLimit = 0, 0, 0.8, 4
	}
	return c, ok
}

func regenerate(name string) error {
	c, ok := recipe(name)
	if !ok {
		return fmt.Errorf("no such preset; choose from %v", config.PresetNames())
	}
	best, err := bestCheckpoint(c)
	if err != nil {
		return err
	}
	data, err := best.Policy.MarshalBinary()
	if err != nil {
		return err
	}
	log.Printf("%s: keeping the checkpoint at %d steps", name, best.Steps)
	return os.WriteFile(filepath.Join("engine", "builtin", name+".policy"), data, 0o644)
}

func bestCheckpoint(c config.Config) (best *training.Checkpoint, err error) {
	trainer, err := training.New(c, nil)
	if err != nil {
		return nil, err
	}
	var bestMerit float64
	for !trainer.Done() {
		report, err := trainer.Advance(c.Cores())
		if err != nil {
			return nil, err
		}
		k := report.Checkpoint
		if k == nil || k.Evaluation == nil {
			continue
		}
		fill, err := leastFill(c, k.Policy)
		if err != nil {
			return nil, err
		}
		log.Printf("%s: checkpoint at %d steps: mean %.1f, %.1f%% wins, least fill elsewhere %.2f",
			c.Preset, k.Steps, k.Evaluation.MeanScore, 100*k.Evaluation.WinRate, fill)
		if merit := k.Evaluation.SelectionScore() + fill; merit >= bestMerit {
			best, bestMerit = k, merit
		}
	}
	return best, nil
}

// leastFill is the lowest mean fill on a few boards unlike the target, or 0 for
// a run that did not practise on any.
func leastFill(c config.Config, policy policy.Policy) (float64, error) {
	if c.PracticeShare == 0 {
		return 0, nil
	}
	least := 1.0
	for _, options := range []eval.Options{
		{Width: 7, Height: 7, Games: 200}, {Width: 9, Height: 14, Games: 100}, {Width: 15, Height: 15, Games: 48}, {Width: 32, Height: 24, Games: 32},
	} {
		options.Seed = 1 << 62 // beyond the seeds of requests, so that their games are fresh
		e, err := eval.Evaluate(context.Background(), policy, options, cores.NewBudget(cores.Available))
		if err != nil {
			return 0, err
		}
		least = min(least, (e.MeanScore+snake.StartLength)/float64(options.Width*options.Height))
	}
	return least, nil
}
