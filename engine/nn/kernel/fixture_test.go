package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// atEachLevel runs test on the portable kernels and on each instruction set that
// this CPU has, with the same random numbers.
func atEachLevel(t *testing.T, test func(*fixture)) {
	defer func(saved level) { active = saved }(active)
	for _, active = range levels() {
		t.Run(Level(), func(t *testing.T) { test(&fixture{T: t, rng: rand.New(rand.NewPCG(1, 2))}) })
	}
}

// fixture hands out unaligned slices between guards. The guards are NaN, so
// using one shows in the result, and overwriting one shows in checkGuards.
type fixture struct {
	*testing.T
	rng    *rand.Rand
	guards [][]float32
	draw   func() float32 // nil for values from [-1, 1)
}

const guardBits = 0x7fc0dead

func (f *fixture) random(n int) []float32 {
	before := Lanes + f.rng.IntN(Lanes)
	all := slices.Repeat([]float32{math.Float32frombits(guardBits)}, before+n+4*Lanes)
	f.guards = append(f.guards, all[:before], all[before+n:])
	values := all[before : before+n : before+n]
	for i := range values {
		if values[i] = 2*f.rng.Float32() - 1; f.draw != nil {
			values[i] = f.draw()
		}
	}
	return values
}

func (f *fixture) checkGuards(what string) {
	f.Helper()
	for _, x := range slices.Concat(f.guards...) {
		if math.Float32bits(x) != guardBits {
			f.Fatalf("%s wrote outside its slices", what)
		}
	}
	f.guards = nil
}

func (f *fixture) wantClose(what string, got, want []float32, tolerance float64) {
	f.Helper()
	for i := range want {
		if diff := math.Abs(float64(got[i] - want[i])); diff > tolerance || math.IsNaN(diff) {
			f.Fatalf("%s: value %d is %v, want %v", what, i, got[i], want[i])
		}
	}
}
