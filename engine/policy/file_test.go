package policy

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/snakeq/snakeq/engine/frame"
	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/sense"
)

func example(t testing.TB) (Policy, []byte) {
	p := Policy{
		Observation: sense.Flags, Network: nn.New(nn.Shape{11, 2, 3}, rand.New(rand.NewPCG(1, 2))),
		Origin: Origin{Width: 6, Height: 9, Objective: GameObjective(0, 0.5), BlindTo: []string{"food_left"}},
	}
	data, err := p.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	return p, data
}

func TestAFileKeepsAllOfAPolicy(t *testing.T) {
	want, data := example(t)
	got, err := Unmarshal(data)
	if err != nil || got.Observation != want.Observation || !reflect.DeepEqual(got.Network, want.Network) || !reflect.DeepEqual(got.Origin, want.Origin) {
		t.Errorf("got %+v (error %v), want %+v", got, err, want)
	}
}

func TestDamageIsDetected(t *testing.T) {
	_, data := example(t)
	for i := range data {
		flipped := bytes.Clone(data)
		flipped[i] ^= 1 << (i % 8)
		for _, damaged := range [][]byte{flipped, data[:i]} {
			if _, err := Unmarshal(damaged); !errors.Is(err, frame.ErrDamaged) {
				t.Fatalf("at byte %d: got %v, want damage", i, err)
			}
		}
	}
}

func TestANewerFormatIsRefusedByName(t *testing.T) {
	newer := format
	newer.Version++
	if _, err := Unmarshal(newer.Seal()); err == nil || !strings.Contains(err.Error(), "format 3") {
		t.Errorf("got %v", err)
	}
}

// The body is sealed after it is mutated, or every input would stop at the checksum.
func FuzzUnmarshal(f *testing.F) {
	_, data := example(f)
	body, _, _ := format.Open(data)
	f.Add(body)
	f.Fuzz(func(t *testing.T, body []byte) {
		p, err := Unmarshal(format.Seal(body))
		if err == nil && p.Network.Inputs() != p.Observation.Width() {
			t.Errorf("accepted layers %v for %s", p.Network.Shape(), p.Observation.Name)
		}
	})
}
