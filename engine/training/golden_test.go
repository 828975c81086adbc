package training

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"testing"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/frame"
)

// The hashes of the classic, rays and first spatial run were taken from the first release. They hold on every
// CPU, and may change only together with Numerics.
func TestRunsMatchTheirGoldenHashes(t *testing.T) {
	var goldens []struct {
		Config          json.RawMessage
		Scores, Weights string
	}
	data, err := os.ReadFile("testdata/golden.json")
	if err := errors.Join(err, json.Unmarshal(data, &goldens)); err != nil {
		t.Fatal(err)
	}
	for _, want := range goldens {
		c, err := config.FromStored(want.Config)
		if err != nil {
			t.Fatal(err)
		}
		t.Run(c.Preset, func(t *testing.T) {
			if scores, weights := hashes(t, begin(t, c)); scores != want.Scores || weights != want.Weights {
				t.Errorf("the scores hash to %s and the weights to %s, want %s and %s", scores, weights, want.Scores, want.Weights)
			}
		})
	}
}

// hashes finishes a run, and hashes all its games and evaluations, and all its checkpoints' weights.
func hashes(t *testing.T, run *Run) (ofScores, ofWeights string) {
	scores, weights := sha256.New(), sha256.New()
	for !run.Done() {
		report, err := run.Advance(2)
		if err != nil {
			t.Fatal(err)
		}
		for _, s := range report.Scores {
			fmt.Fprintln(scores, s.Game, s.Score, s.Steps, s.Outcome, s.Width, s.Height, s.StartScore, s.RunSteps)
		}
		if c := report.Checkpoint; c != nil {
			weights.Write(frame.Pack(c.Policy.Network))
			if e := c.Evaluation; e != nil {
				fmt.Fprintln(scores, c.Games, c.Steps, e.Games, e.Steps, e.Outcomes)
			}
		}
	}
	return hex.EncodeToString(scores.Sum(nil)[:8]), hex.EncodeToString(weights.Sum(nil)[:8])
}
