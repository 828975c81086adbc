package nn

import (
	"math"
	"math/rand/v2"
	"testing"
)

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

type batch struct {
	states  []float32
	actions []uint8
	targets []float32
}

func randomBatch(rng *rand.Rand, rows, inputs int) batch {
	var b batch
	for range rows {
		for range inputs {
			b.states = append(b.states, 2*rng.Float32()-1)
		}
		b.actions = append(b.actions, uint8(rng.IntN(Actions)))
		b.targets = append(b.targets, 4*rng.Float32()-2)
	}
	return b
}

func (b batch) update(t testing.TB, l *Learner, learningRate float32) float32 {
	loss, err := l.Update(b.states, b.actions, b.targets, learningRate)
	if err != nil {
		t.Fatal(err)
	}
	return loss
}

func newLearner(t testing.TB, start *Network, maxRows int) *Learner {
	t.Helper()
	l, err := NewLearner(start, maxRows)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(l.Close)
	return l
}

func marshal(t testing.TB, v interface{ MarshalBinary() ([]byte, error) }) []byte {
	t.Helper()
	data, err := v.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func wantClose[T float32 | float64](t *testing.T, what string, got []float32, want []T, tolerance float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s: %d values, want %d", what, len(got), len(want))
	}
	for i := range got {
		if diff := math.Abs(float64(got[i]) - float64(want[i])); diff > tolerance || math.IsNaN(diff) {
			t.Fatalf("%s[%d] = %v, want %v", what, i, got[i], want[i])
		}
	}
}

func widen(values []float32) []float64 {
	wide := make([]float64, len(values))
	for i, x := range values {
		wide[i] = float64(x)
	}
	return wide
}

// naiveForward evaluates one state in float64. params holds each layer's weights and then its biases.
func naiveForward(params [][]float64, state []float32) []float64 {
	x := widen(state)
	for i, layer := range params {
		y := make([]float64, len(layer)/(len(x)+1))
		for o := range y {
			y[o] = layer[len(y)*len(x)+o]
			for k := range x {
				y[o] += layer[o*len(x)+k] * x[k]
			}
			if i < len(params)-1 {
				y[o] = max(y[o], 0)
			}
		}
		x = y
	}
	return x
}
