package nn

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/snakeq/snakeq/engine/nn/internal/nntest"
)

var testSizes = [][]int{{20, 3}, {1, 1, 3}, {11, 256, 3}, {9, 50, 33, 3}, {270, 300, 17, 3}}

func TestForwardMatchesNaive(t *testing.T) {
	var scratch Scratch // shared, to show that nothing carries over
	for _, sizes := range append(testSizes, testSizes[0]) {
		rng := nntest.Seeded(1)
		network := New(sizes, rng)
		var params [][]float64
		for _, l := range network.Layers() {
			params = append(params, nntest.Widen(slices.Concat(l.Weight, l.Bias)))
		}
		for _, rows := range []int{0, 1, 7, 2*forwardRows + 1} {
			states := nntest.States(rng, rows, sizes[0])
			var want []float64
			var singly []float32
			for state := range slices.Chunk(states, sizes[0]) {
				want = append(want, nntest.NaiveForward(params, state)...)
				singly = append(singly, network.Forward(&scratch, state)...)
			}
			q := network.Forward(&scratch, states)
			nntest.WantClose(t, fmt.Sprint(sizes, "x", rows), q, want, 1e-5)
			nntest.WantClose(t, "batched against single rows", q, singly, 0)
		}
	}
}

func TestForwardAllocatesNothing(t *testing.T) {
	for _, sizes := range testSizes {
		rng := nntest.Seeded(1)
		network, states := New(sizes, rng), nntest.States(rng, 60, sizes[0])
		var scratch Scratch
		if n := testing.AllocsPerRun(3, func() { network.Forward(&scratch, states) }); n != 0 {
			t.Errorf("%v: %v allocations", sizes, n)
		}
	}
}

func TestNewDrawsAsPyTorchDoes(t *testing.T) {
	for _, l := range New([]int{25, 400, 3}, nntest.Seeded(1)).Layers() {
		values, bound := slices.Concat(l.Weight, l.Bias), float32(1/math.Sqrt(float64(l.In)))
		low, high := slices.Min(values), slices.Max(values)
		if low < -bound || low > -0.98*bound || high > bound || high < 0.98*bound || slices.Contains(values, 0) {
			t.Errorf("values span %v to %v, want uniform within ±%v", low, high, bound)
		}
	}
}

func TestLayersRoundTrip(t *testing.T) {
	for _, sizes := range testSizes {
		network := New(sizes, nntest.Seeded(1))
		rebuilt, err := FromLayers(network.Layers())
		if err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(rebuilt.Shape(), sizes) || !bytes.Equal(nntest.Marshal(t, rebuilt), nntest.Marshal(t, network)) {
			t.Errorf("%v changed", sizes)
		}
	}
}

func TestFromLayersNamesTheFault(t *testing.T) {
	zeros := func(in, out int) Layer { return Layer{in, out, make([]float32, in*out), make([]float32, out)} }
	for want, layers := range map[string][]Layer{
		"layers, not 0":                       nil,
		"layers, not 65":                      slices.Repeat([]Layer{zeros(3, 3)}, MaxLayers+1),
		"wide, not 0":                         {zeros(0, 3)},
		"has 4 outputs":                       {zeros(2, 4)},
		"takes 6 inputs, but layer 1 gives 5": {zeros(2, 5), zeros(6, 3)},
		"has 6 weights and 0 biases":          {{In: 2, Out: 3, Weight: make([]float32, 6)}},
	} {
		if _, err := FromLayers(layers); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error is %v, want %q", err, want)
		}
	}
}

func TestCloneCopyAndBlend(t *testing.T) {
	sizes := []int{9, 50, 33, 3}
	a, b := New(sizes, nntest.Seeded(1)), New(sizes, nntest.Seeded(2))
	mixed := a.Clone()
	mixed.Blend(b, 0.25)
	for i, l := range mixed.layers {
		want := make([]float32, len(l.Params))
		for j := range want {
			want[j] = 0.75*a.layers[i].Params[j] + 0.25*b.layers[i].Params[j]
		}
		nntest.WantClose(t, "blend", l.Params, want, 1e-7)
	}
	mixed.CopyFrom(b)
	if !bytes.Equal(nntest.Marshal(t, mixed), nntest.Marshal(t, b)) {
		t.Error("CopyFrom left a difference")
	}
}

func TestFiniteSeesEveryParameter(t *testing.T) {
	network := New([]int{2, 3, 2, 3}, nntest.Seeded(1))
	for _, l := range network.layers {
		for _, at := range l.Positions() {
			for _, bad := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
				if l.Params[at] = float32(bad); network.Finite() {
					t.Fatalf("missed %v", bad)
				}
			}
			l.Params[at] = math.MaxFloat32
		}
	}
	if !network.Finite() {
		t.Error("the largest float32 is finite")
	}
}
