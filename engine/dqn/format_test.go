package dqn

import (
	"bytes"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/snakeq/snakeq/engine/frame"
	"github.com/snakeq/snakeq/engine/policy"
)

func TestDamageIsDetected(t *testing.T) {
	c := small("spatial")
	trainer := begin(t, c)
	checkpoint := new(history).finish(t, trainer).finalWeights()
	random := rand.New(rand.NewPCG(5, 6))
	for _, test := range []struct {
		data []byte
		read func([]byte) error
	}{
		{checkpoint, func(data []byte) error { _, err := policy.Unmarshal(data); return err }},
		{trainer.Snapshot(), func(data []byte) error { _, err := Restore(c, data); return err }},
	} {
		for range 100 {
			flipped := bytes.Clone(test.data)
			flipped[random.IntN(len(flipped))] ^= 1 << random.IntN(8)
			for _, data := range [][]byte{flipped, test.data[:random.IntN(len(test.data))]} {
				if err := test.read(data); !errors.Is(err, frame.ErrDamaged) {
					t.Fatalf("got %v, want damage", err)
				}
			}
		}
	}
}

func TestASnapshotOfOtherSettingsIsRefused(t *testing.T) {
	trainer := begin(t, small("rays"))
	new(history).finish(t, trainer)
	for _, change := range []func(*Config){
		func(c *Config) { c.Hidden = []int{25} },
		func(c *Config) { c.ParallelGames = 2 },
		func(c *Config) { c.ReplaySize++ },
		func(c *Config) { c.TargetEveryGames = 0 },
	} {
		c := small("rays")
		change(&c)
		if _, err := Restore(c, trainer.Snapshot()); err == nil {
			t.Errorf("restored under %+v", c)
		}
	}
}

// The files were written by the first release, and never change.
func TestAReleasedSpatialSnapshotGoesOnAsItWasSetUp(t *testing.T) {
	settings, settingsErr := os.ReadFile("testdata/spatial-v1.json")
	data, dataErr := os.ReadFile("testdata/spatial-v1.snapshot")
	var c Config
	if err := errors.Join(settingsErr, dataErr, json.Unmarshal(settings, &c)); err != nil {
		t.Fatal(err)
	}
	trainer := restore(t, c, data)
	if trainer.Steps() != 12_512 || trainer.Games() != 618 {
		t.Fatalf("it stands at %d moves and %d games", trainer.Steps(), trainer.Games())
	}
	h := new(history).finish(t, trainer)
	first, last := h.Checkpoints[0], h.Checkpoints[len(h.Checkpoints)-1]
	if h.Scores[0].Game != 619 || first.Number != 2 || last.Steps < c.MaxSteps || last.Evaluation.Games != c.EvalGames {
		t.Errorf("it went on with game %d and checkpoint %d, and ended with %+v", h.Scores[0].Game, first.Number, last)
	}
}
