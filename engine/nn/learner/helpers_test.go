package learner

import (
	"math/rand/v2"
	"testing"

	"github.com/snakeq/snakeq/engine/nn"
)

var one = []float32{1}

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
		b.actions = append(b.actions, uint8(rng.IntN(nn.Actions)))
		b.targets = append(b.targets, 4*rng.Float32()-2)
	}
	return b
}

func (b batch) whole() *Batch {
	return &Batch{States: b.states, Actions: b.actions, Targets: b.targets}
}

func (b batch) update(t testing.TB, l *Learner, learningRate float32) float32 {
	result, err := l.Update(b.whole(), learningRate)
	if err != nil {
		t.Fatal(err)
	}
	return result.Loss
}

func newLearner(t testing.TB, start *nn.Network, maxRows int) *Learner {
	t.Helper()
	l, err := New(start, Options{MaxRows: maxRows})
	if err != nil {
		t.Fatal(err)
	}
	return l
}
