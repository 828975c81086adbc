package dqn

import (
	"bytes"
	"errors"
	"math/rand/v2"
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
