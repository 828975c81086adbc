package exact

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestCloseToPackageMath(t *testing.T) {
	check := func(name string, x, got, want, tolerance float64) {
		t.Helper()
		if got != want && math.Abs(got/want-1) > tolerance || math.IsNaN(got) != math.IsNaN(want) {
			t.Fatalf("%s of %v is %v, want %v", name, x, got, want)
		}
	}
	rng := rand.New(rand.NewPCG(1, 2))
	for range 10000 {
		x, y := 100*rng.NormFloat64()*rng.Float64(), 3*rng.NormFloat64()
		check("Exp", x, Exp(x), math.Exp(x), 1e-15)
		x = math.Exp(x / 10)
		check("Log", x, Log(x), math.Log(x), 1e-15)
		check("Pow", x, Pow(x, y), math.Pow(x, y), 1e-13)
	}
	for _, x := range []float64{0, 1, 1000, math.Inf(1)} {
		check("Exp", x, Exp(x), math.Exp(x), 1e-15)
		check("Exp", -x, Exp(-x), math.Exp(-x), 1e-15)
		check("Log", x, Log(x), math.Log(x), 1e-15)
		for _, y := range []float64{0, 0.6, 1, 16, -0.4} {
			check("Pow", x, Pow(x, y), math.Pow(x, y), 1e-14)
		}
	}
}

func TestSameBitsOnEveryCPU(t *testing.T) {
	var hash uint64
	for i := range 10000 {
		x := float64(i+1) / 317
		for _, y := range []float64{Exp(-x), Log(x), Pow(0.003, x)} {
			hash = 31*hash + math.Float64bits(y)
		}
	}
	if hash != 0x608bb278c2f1a469 {
		t.Errorf("the results hash to %#x", hash)
	}
}
