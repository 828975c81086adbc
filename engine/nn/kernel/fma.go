package kernel

import "math"

// fma is a*b + c with a single rounding, as the hardware's fused multiply-add gives it.
//
// The product is exact in float64, but rounding the sum twice, to float64 and then
// to float32, goes wrong if the first rounding lands halfway between two float32s.
func fma(a, b, c float32) float32 {
	x, y := float64(float64(a)*float64(b)), float64(c)
	sum := x + y
	if bits := math.Float64bits(sum); bits&belowHalfway == 0 {
		// Knuth's two-sum finds what the first rounding lost, and a step that way breaks the tie.
		fromY := sum - x
		switch outward := sum * ((x - (sum - fromY)) + (y - fromY)); {
		case outward > 0:
			sum = math.Float64frombits(bits + 1)
		case outward < 0:
			sum = math.Float64frombits(bits - 1)
		}
	}
	return float32(sum)
}

// belowHalfway marks the bits that are 0 in any float64 halfway between two float32s.
const belowHalfway = 1<<28 - 1

// addScaled sets each of sums to fma(x, values[i], sums[i]).
func addScaled(sums []float32, x float32, values []float32) {
	values = values[:len(sums)]
	if x == 0 || x == 1 { // most flags and rectified values: the product needs no rounding
		for i, v := range values {
			sums[i] += float32(x * v)
		}
		return
	}
	for i, v := range values {
		// This is fma's usual path, because fma is too large to be inlined.
		if sum := float64(float64(x)*float64(v)) + float64(sums[i]); math.Float64bits(sum)&belowHalfway != 0 {
			sums[i] = float32(sum)
		} else {
			sums[i] = fma(x, v, sums[i])
		}
	}
}
