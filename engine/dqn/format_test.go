package dqn

import (
	"bytes"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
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
		{checkpoint, func(data []byte) error { _, err := UnmarshalPolicy(data); return err }},
		{trainer.Snapshot(), func(data []byte) error { _, err := Restore(c, data); return err }},
	} {
		for range 100 {
			flipped := bytes.Clone(test.data)
			flipped[random.IntN(len(flipped))] ^= 1 << random.IntN(8)
			for _, data := range [][]byte{flipped, test.data[:random.IntN(len(test.data))]} {
				if err := test.read(data); !errors.Is(err, ErrDamaged) {
					t.Fatalf("got %v, want damage", err)
				}
			}
		}
	}
}

func TestANewerFormatIsRefusedByName(t *testing.T) {
	newer := policyFormat
	newer.version++
	if _, err := UnmarshalPolicy(newer.seal()); err == nil || !strings.Contains(err.Error(), "format 2") {
		t.Errorf("got %v", err)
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

// The body is sealed after it is mutated, or every input would stop at the checksum.
func FuzzUnmarshalPolicy(f *testing.F) {
	c := small("classic")
	c.Hidden, c.MaxGames = []int{2}, 1
	body, _ := policyFormat.open(train(f, c).finalWeights())
	f.Add(body)
	f.Fuzz(func(t *testing.T, body []byte) {
		policy, err := UnmarshalPolicy(policyFormat.seal(body))
		if err != nil {
			return
		}
		if sizes := policy.Network.Sizes(); sizes[0] != policy.Observation.Width() || sizes[len(sizes)-1] != 3 {
			t.Errorf("accepted layers %v for %s", sizes, policy.Observation.Name)
		}
	})
}
