// Package exact has the functions that training needs with the same bits on every CPU.
// Those of package math differ in their last bits: each CPU has its own Exp and Log.
//
// The four operations and math.Sqrt are the same everywhere, unless the compiler fuses
// a product with the sum that uses it, as it does on arm64. A conversion forbids that,
// so code that decides a run writes float64(a*b) + c. training's arm_test.go checks it.
package exact

import "math"

// Pow is x to the power y, for x of at least 0 and finite y.
func Pow(x, y float64) float64 {
	if y < 0 {
		return 1 / Pow(x, -y)
	}
	whole, fraction := math.Modf(y)
	power := 1.0
	if fraction > 0 {
		power = Exp(fraction * Log(x))
	}
	for n := uint64(min(whole, 1<<63)); n > 0; n, x = n/2, x*x {
		if n%2 == 1 {
			power *= x
		}
	}
	return power
}

// ln 2 in two parts, of which the first is short enough for its multiples to be exact.
const (
	ln2High = 0x1.62e42feep-1
	ln2Low  = math.Ln2 - ln2High
)

// Exp is e to the power x.
func Exp(x float64) float64 {
	switch {
	case x < -746:
		return 0
	case x > 746 || math.IsNaN(x):
		return x * math.Inf(1)
	}
	twos := math.Round(x * math.Log2E)
	rest := x - float64(twos*ln2High) - float64(twos*ln2Low)
	return math.Ldexp(polynomial(rest, expSeries), int(twos))
}

// Log is the natural logarithm of x.
func Log(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case x < 0:
		return math.NaN()
	case x > math.MaxFloat64:
		return x
	}
	rest, twos := math.Frexp(x)
	if rest < math.Sqrt2/2 {
		rest, twos = rest+rest, twos-1
	}
	s := (rest - 1) / (rest + 1) // log(rest) = 2 atanh(s)
	small := float64(2*s*polynomial(s*s, atanhSeries)) + float64(float64(twos)*ln2Low)
	return float64(float64(twos)*ln2High) + small
}

// Taylor coefficients, the highest power first.
var (
	expSeries = []float64{
		1.0 / 6227020800, 1.0 / 479001600, 1.0 / 39916800, 1.0 / 3628800, 1.0 / 362880, 1.0 / 40320,
		1.0 / 5040, 1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6, 1.0 / 2, 1, 1,
	}
	atanhSeries = []float64{1.0 / 21, 1.0 / 19, 1.0 / 17, 1.0 / 15, 1.0 / 13, 1.0 / 11, 1.0 / 9, 1.0 / 7, 1.0 / 5, 1.0 / 3, 1}
)

func polynomial(x float64, coefficients []float64) (sum float64) {
	for _, c := range coefficients {
		sum = float64(sum*x) + c
	}
	return sum
}
