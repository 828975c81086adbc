package training

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/frame"
)

func TestDamageIsDetected(t *testing.T) {
	c := small("spatial")
	run := begin(t, c)
	new(history).finish(t, run)
	snapshot, random := run.Snapshot(), rand.New(rand.NewPCG(5, 6))
	for range 100 {
		flipped := bytes.Clone(snapshot)
		flipped[random.IntN(len(flipped))] ^= 1 << random.IntN(8)
		for _, data := range [][]byte{flipped, snapshot[:random.IntN(len(snapshot))]} {
			if _, err := Restore(c, data); !errors.Is(err, frame.ErrDamaged) {
				t.Fatalf("got %v, want damage", err)
			}
		}
	}
}

func TestASnapshotOfOtherSettingsIsRefused(t *testing.T) {
	run := begin(t, small("rays"))
	new(history).finish(t, run)
	for _, change := range []func(*config.Config){
		func(c *config.Config) { c.Hidden = []int{25} },
		func(c *config.Config) { c.ParallelGames = 2 },
		func(c *config.Config) { c.ReplaySize++ },
		func(c *config.Config) { c.TargetEveryGames = 0 },
	} {
		c := small("rays")
		change(&c)
		if _, err := Restore(c, run.Snapshot()); err == nil {
			t.Errorf("restored under %+v", c)
		}
	}
}

// The files were written by the first release, and never change.
func TestAReleasedSpatialSnapshotGoesOnAsItWasSetUp(t *testing.T) {
	settings, settingsErr := os.ReadFile("testdata/spatial-v1.json")
	data, dataErr := os.ReadFile("testdata/spatial-v1.snapshot")
	c, readErr := config.FromStored(settings)
	if err := errors.Join(settingsErr, dataErr, readErr); err != nil {
		t.Fatal(err)
	}
	run := restore(t, c, data)
	if run.Steps() != 12_512 || run.Games() != 618 {
		t.Fatalf("it stands at %d moves and %d games", run.Steps(), run.Games())
	}
	h := new(history).finish(t, run)
	first, last := h.Checkpoints[0], h.Checkpoints[len(h.Checkpoints)-1]
	if h.Scores[0].Game != 619 || first.Steps != 14_016 || last.Steps < c.MaxSteps || last.Evaluation.Games != c.EvalGames {
		t.Errorf("it went on with game %d and a checkpoint at %d, and ended with %+v", h.Scores[0].Game, first.Steps, last)
	}
}
