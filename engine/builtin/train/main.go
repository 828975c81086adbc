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

// recipe is the preset with seed 1, and what the built-in policy changes in it.
func recipe(name string) (dqn.Config, bool) {
	config, ok := dqn.Preset(name)
	config.Seed = 1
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
	for !trainer.Done() {
		report, err := trainer.Advance(context.Background())
		if err != nil {
			return nil, err
		}
		c := report.Checkpoint
		if c == nil || c.Evaluation == nil {
			continue
		}
		log.Printf("%s: checkpoint %d at %d steps: mean %.1f, %.1f%% wins", config.Preset, c.Number, c.Steps, c.Evaluation.MeanScore, 100*c.Evaluation.WinRate)
		if best == nil || c.Evaluation.Merit() >= best.Evaluation.Merit() {
			best = c
		}
	}
	return best, nil
}
