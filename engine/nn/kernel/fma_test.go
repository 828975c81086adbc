package kernel

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func exactFMA(a, b, c float32) float32 {
	exact := func(x float32) *big.Float { return big.NewFloat(float64(x)).SetPrec(600) }
	sum := exact(a)
	rounded, _ := sum.Mul(sum, exact(b)).Add(sum, exact(c)).Float32()
	return rounded
}

// Each product here is just short of half a unit in the last place of c.
func TestFMARoundsOnce(t *testing.T) {
	f := fixture{T: t, rng: rand.New(rand.NewPCG(1, 2))}
	roundedTwice := 0
	for range 5000 {
		c := f.pick(math.Float32frombits(f.rng.Uint32N(0x7f000000)), math.Float32frombits(f.rng.Uint32N(1<<23))) // or a denormal
		_, exponent := math.Frexp(float64(c))
		exponent = max(exponent, -125) - 25
		gap := float64(f.rng.IntN(200)) * 0x1p-23
		a, b := f.pick(float32(math.Ldexp(1+gap, exponent/2))), float32(math.Ldexp(1-gap, exponent-exponent/2))

		want, sums := exactFMA(a, b, c), []float32{c}
		addScaled(sums, a, []float32{b})
		if got := fma(a, b, c); bitsOf(got) != bitsOf(want) || bitsOf(sums[0]) != bitsOf(want) {
			t.Fatalf("%x*%x + %x: fma gives %x and addScaled %x, want %x", a, b, c, got, sums[0], want)
		}
		if float32(math.FMA(float64(a), float64(b), float64(c))) != want {
			roundedTwice++
		}
	}
	if roundedTwice < 1000 {
		t.Errorf("rounding twice fails on only %d of the cases", roundedTwice)
	}
}
