package main

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/frame"
	"github.com/snakeq/snakeq/engine/training"
)

// record is written when a policy is trained. Training it again takes minutes, but making the record again takes
// a second, and shows whether the request, its preset, the trainer or the sensors have changed since.
type record struct {
	// Config is what the request resolved to.
	Config json.RawMessage `json:"config"`
	// Policy is the SHA-256 of the policy's file, and Miniature that of the weights after a miniature of the run.
	Policy    string `json:"policy"`
	Miniature string `json:"miniature"`
}

func recordPath(dir, name string) string {
	return filepath.Join(dir, "train", "testdata", name+".json")
}

func recordOf(c config.Config, policyFile []byte) (record, error) {
	stored, err := c.Stored()
	made := record{Config: stored, Policy: hash(policyFile)}
	return made, errors.Join(err, run(miniature(c), func(last *training.Checkpoint) { made.Miniature = hash(frame.Pack(last.Policy.Network)) }))
}

// miniature is a short run through all of c's stages.
func miniature(c config.Config) config.Config {
	const steps, stageSteps = 120_000, 20_000
	c.MaxGames, c.MaxSteps, c.EvalGames = 0, steps, 0
	c.CurriculumSteps = slices.Repeat([]int{stageSteps}, len(c.CurriculumSteps))
	return c
}

func hash(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }
