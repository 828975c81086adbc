package learner

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"runtime"
	"testing"
	"weak"

	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/nn/internal/nntest"
)

func TestLearnerFitsABatch(t *testing.T) {
	for _, sizes := range [][]int{{20, 3}, {11, 256, 3}, {9, 50, 33, 3}} {
		t.Run(fmt.Sprint(sizes), func(t *testing.T) {
			rng := nntest.Seeded(1)
			learner := newLearner(t, nn.New(sizes, rng), 12)
			b := randomBatch(rng, 12, sizes[0])
			for step := range 500 {
				b.update(t, learner, 0.02*float32(500-step)/500)
			}
			q := learner.Network().Forward(&nn.Scratch{}, b.states)
			var taken []float32
			for row, action := range b.actions {
				taken = append(taken, q[row*nn.Actions+int(action)])
			}
			nntest.WantClose(t, "Q", taken, b.targets, 0.05)
		})
	}
}

// The reference follows the documentation of torch.optim.Adam.
func TestStepsAreAdams(t *testing.T) {
	rng := nntest.Seeded(1)
	learner := newLearner(t, nn.New([]int{4, 9, 3}, rng), 8)
	want := trainedParams(learner)
	moments := map[[2]int][2]float64{}
	for step := 1.0; step <= 50; step++ {
		b := randomBatch(rng, 8, 4)
		_, grads := gradients(t, learner, b)
		b.update(t, learner, 0.01)
		for i, trained := range learner.network.Dense() {
			for j, g := range nntest.Widen(grads[i]) {
				before := moments[[2]int{i, j}]
				m, v := 0.9*before[0]+0.1*g, 0.999*before[1]+0.001*g*g
				moments[[2]int{i, j}] = [2]float64{m, v}
				want[i][j] -= 0.01 * m / (1 - math.Pow(0.9, step)) / (math.Sqrt(v/(1-math.Pow(0.999, step))) + 1e-8)
			}
			nntest.WantClose(t, fmt.Sprint("step ", step, ", layer ", i), trained.Pack(trained.Params), want[i], 1e-6)
		}
	}
}

func TestLearnersRunSideBySide(t *testing.T) {
	train := func(t *testing.T) []byte {
		rng := nntest.Seeded(1)
		learner := newLearner(t, nn.New([]int{9, 50, 33, 3}, rng), 20)
		for range 50 {
			randomBatch(rng, 1+rng.IntN(20), 9).update(t, learner, 0.01)
		}
		return nntest.Marshal(t, learner)
	}
	alone := train(t)
	for i := range 8 {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			if !bytes.Equal(train(t), alone) {
				t.Error("the result differs from that of a learner alone")
			}
		})
	}
}

func TestBadBatchesChangeNothing(t *testing.T) {
	learner := smallLearner(t, 4)
	before := nntest.Marshal(t, learner)
	for name, b := range map[string]batch{
		"empty":         {},
		"too many rows": {make([]float32, 4), make([]uint8, 2), make([]float32, 2)},
		"short state":   {one, []uint8{0}, one},
		"no target":     {make([]float32, 2), []uint8{0}, nil},
		"fourth action": {make([]float32, 2), []uint8{3}, one},
		"NaN state":     {[]float32{0, float32(math.NaN())}, []uint8{0}, one},
		"huge target":   {make([]float32, 2), []uint8{0}, []float32{math.MaxFloat32}},
	} {
		if _, err := learner.Update(b.whole(), 0.01); err == nil {
			t.Errorf("%s: no error", name)
		}
		if !bytes.Equal(nntest.Marshal(t, learner), before) {
			t.Fatalf("%s changed the learner", name)
		}
	}
}

func TestALearnerNeedsRoomForARow(t *testing.T) {
	if _, err := New(nn.New([]int{1, 3}, nntest.Seeded(1)), Options{}); err == nil {
		t.Error("accepted a largest batch of 0")
	}
}

func TestDivergenceIsAnError(t *testing.T) {
	rng := nntest.Seeded(1)
	learner := newLearner(t, nn.New([]int{11, 32, 3}, rng), 8)
	b := randomBatch(rng, 8, 11)
	b.update(t, learner, 1e30)
	if _, err := learner.Update(b.whole(), 1e30); !errors.Is(err, ErrDiverged) {
		t.Errorf("the error is %v", err)
	}
}

func TestDroppedLearnersAreCollected(t *testing.T) {
	rng := nntest.Seeded(1)
	var graphs []weak.Pointer[graph]
	var weights []weak.Pointer[float32]
	for range 500 {
		learner, err := New(nn.New([]int{11, 16, 3}, rng), Options{MaxRows: 1})
		if err != nil {
			t.Fatal(err)
		}
		b := randomBatch(rng, 1, 11)
		b.update(t, learner, 0.01)
		graphs, weights = append(graphs, weak.Make(learner.graph)), append(weights, weak.Make(&learner.network.Dense()[0].Params[0]))
	}
	for range 3 { // Gorgonia's pools let go after two collections
		runtime.GC()
	}
	for i := range graphs {
		if graphs[i].Value() != nil || weights[i].Value() != nil {
			t.Fatalf("learner %d is still in memory", i)
		}
	}
}
