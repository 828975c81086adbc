package learner

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/snakeq/snakeq/engine/frame"
	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/nn/internal/nntest"
)

func TestFactoredGradientsTakeTheSameSteps(t *testing.T) {
	for _, sizes := range [][]int{{5, 3}, {11, 37, 3}, {7, 18, 5, 20, 3}} {
		rng := nntest.Seeded(4)
		start := nn.New(sizes, rng)
		factored := newLearner(t, start, 3)
		writtenOut, err := New(start, Options{MaxRows: 3, MaxGradNorm: math.MaxFloat32}) // a limit that never clips
		if err != nil {
			t.Fatal(err)
		}
		for _, rows := range []int{1, 1, 3, 1, 2, 1} {
			b := randomBatch(rng, rows, sizes[0])
			b.update(t, factored, 0.01)
			b.update(t, writtenOut, 0.01)
			if factored.graph.factored != (rows == 1) || writtenOut.graph.factored {
				t.Fatalf("%v: a batch of %d took the wrong path", sizes, rows)
			}
		}
		if !bytes.Equal(frame.Pack(factored), frame.Pack(writtenOut)) {
			t.Errorf("%v: the weights or moments differ", sizes)
		}
	}
}

// Wide layers skip their zeros, which these have plenty of.
func TestSparseWideLayersMatchStockGorgonia(t *testing.T) {
	rng := nntest.Seeded(5)
	layers := nn.New([]int{6, 370, 370, 370, 3}, rng).Layers()
	for _, hidden := range layers[1:3] {
		for i := range hidden.Bias {
			if rng.IntN(10) > 0 {
				hidden.Bias[i] = -100
			}
		}
	}
	network, err := nn.FromLayers(layers)
	if err != nil {
		t.Fatal(err)
	}
	l := newLearner(t, network, maxBlockRows+1)
	for _, rows := range []int{1, 1, maxBlockRows + 1, 1} {
		b := randomBatch(rng, rows, 6)
		_, grads := gradients(t, l, b)
		// Stock Gorgonia cannot take one row, and a batch twice over has the same mean gradient.
		_, want := stockGradients(t, l, batch{slices.Repeat(b.states, 2), slices.Repeat(b.actions, 2), slices.Repeat(b.targets, 2)})
		for i := range want {
			nntest.WantClose(t, fmt.Sprint(rows, " rows, layer ", i), grads[i], want[i], 1e-6)
		}
		b.update(t, l, 0.001)
	}
}
