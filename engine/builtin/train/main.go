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

	"github.com/snakeq/snakeq/engine/dqn"
	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/snake"
)

func main() {
	log.SetFlags(0)
	names := os.Args[1:]
	if len(names) == 0 {
		names = dqn.PresetNames
	}
	for _, name := range names {
		if err := regenerate(name); err != nil {
			log.Fatalf("%s: %v", name, err)
		}
	}
}

// recipe is the preset with seed 1. The built-in spatial will be asked to play
// on any board, so it practises on larger ones and for longer.
func recipe(name string) (dqn.Config, bool) {
	config, ok := dqn.Preset(name)
	config.Seed = 1
	if name == "spatial" {
		config.PracticeShare, config.PracticeSizes = 0.5, []int{50, 70, 50, 70, 30, 160, 50, 130}
		config.MaxSteps, config.DecaySteps = 60_000_000, 60_000_000
		config.CheckpointEverySteps, config.EvalGames, config.EvalRatio, config.EvalEndsEarly = 7_500_000, 400, 2, false
		// With the preset's values for these, the checkpoint that also fills other boards wins more slowly.
		config.Gamma, config.RewardScale, config.AverageRate = 0.999, 0.03, 0.0003
		config.Epsilon, config.EpsilonSpread = 0.01, 0.01
		config.OpeningShare, config.EndingReplays, config.RestartShare, config.HungerLimit = 0, 0, 0.8, 4
	}
	return config, ok
}

func regenerate(name string) error {
	config, ok := recipe(name)
	if !ok {
		return fmt.Errorf("no such preset; choose from %v", dqn.PresetNames)
	}
	best, err := bestCheckpoint(config)
	if err != nil {
		return err
	}
	data, err := best.Policy.MarshalBinary()
	if err != nil {
		return err
	}
	log.Printf("%s: keeping checkpoint %d", name, best.Number)
	return os.WriteFile(filepath.Join("engine", "builtin", name+".policy"), data, 0o644)
}

func bestCheckpoint(config dqn.Config) (best *dqn.Checkpoint, err error) {
	trainer, err := dqn.New(config, nil)
	if err != nil {
		return nil, err
	}
	defer trainer.Close()
	var bestMerit float64
	for !trainer.Done() {
		report, err := trainer.Advance()
		if err != nil {
			return nil, err
		}
		c := report.Checkpoint
		if c == nil || c.Evaluation == nil {
			continue
		}
		fill, err := leastFill(config, c.Policy)
		if err != nil {
			return nil, err
		}
		log.Printf("%s: checkpoint %d at %d steps: mean %.1f, %.1f%% wins, least fill elsewhere %.2f",
			config.Preset, c.Number, c.Steps, c.Evaluation.MeanScore, 100*c.Evaluation.WinRate, fill)
		if merit := c.Evaluation.Merit() + fill; merit >= bestMerit {
			best, bestMerit = c, merit
		}
	}
	return best, nil
}

// leastFill is the lowest mean fill on a few boards unlike the target, or 0 for
// a run that did not practise on any.
func leastFill(config dqn.Config, policy policy.Policy) (float64, error) {
	if config.PracticeShare == 0 {
		return 0, nil
	}
	least := 1.0
	for _, options := range []dqn.EvalOptions{
		{Width: 7, Height: 7, Games: 200}, {Width: 9, Height: 14, Games: 100}, {Width: 15, Height: 15, Games: 48}, {Width: 32, Height: 24, Games: 32},
	} {
		options.Seed = 1 << 62 // beyond the seeds of requests, so that their games are fresh
		e, err := dqn.Evaluate(context.Background(), policy, options)
		if err != nil {
			return 0, err
		}
		least = min(least, (e.MeanScore+snake.StartLength)/float64(options.Width*options.Height))
	}
	return least, nil
}
