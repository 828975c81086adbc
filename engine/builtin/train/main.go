// Command train makes the built-in policies from their requests. From the repository's root:
//
//	go run ./engine/builtin/train [name ...]
//
// With no name it trains them all.
package main

import (
	"encoding/json"
	"errors"
	"log"
	"os"
	"path/filepath"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/training"
)

func main() {
	log.SetFlags(0)
	names := os.Args[1:]
	if len(names) == 0 {
		names = config.PresetNames()
	}
	for _, name := range names {
		if err := train(filepath.Join("engine", "builtin"), name); err != nil {
			log.Fatalf("%s: %v", name, err)
		}
	}
}

// train writes a policy's file, and the record that ties it to its request.
func train(dir, name string) error {
	c, err := readRequest(dir, name)
	if err != nil {
		return err
	}
	var best *training.Checkpoint
	err = run(c, func(checkpoint *training.Checkpoint) {
		if e := checkpoint.Evaluation; e != nil {
			log.Printf("%s after %d moves: mean %.1f, %d wins in %d games", name, checkpoint.Steps, e.MeanScore, e.Outcomes.Won, e.Games)
		}
		if checkpoint.Best {
			best = checkpoint
		}
	})
	if err != nil {
		return err
	}
	if best == nil {
		return errors.New("no checkpoint was evaluated")
	}
	log.Printf("%s: keeping the checkpoint after %d moves", name, best.Steps)
	file, err := best.Policy.MarshalBinary()
	if err != nil {
		return err
	}
	made, err := recordOf(c, file)
	if err != nil {
		return err
	}
	text, err := json.MarshalIndent(made, "", "  ")
	if err != nil {
		return err
	}
	return errors.Join(os.WriteFile(filepath.Join(dir, name+".policy"), file, 0o644), os.WriteFile(recordPath(dir, name), append(text, '\n'), 0o644))
}

func readRequest(dir, name string) (config.Config, error) {
	request, err := os.ReadFile(filepath.Join(dir, name+".json"))
	if err != nil {
		return config.Config{}, err
	}
	return config.Parse(request, nil)
}

// run trains to the end, and shows each checkpoint to see.
func run(c config.Config, see func(*training.Checkpoint)) error {
	r, err := training.New(c, nil)
	for err == nil && !r.Done() {
		var report training.Report
		if report, err = r.Advance(c.Cores()); report.Checkpoint != nil {
			see(report.Checkpoint)
		}
	}
	return err
}
