package kernel

import "math"

// AdamStep holds the constants of one Adam step:
//
//	mean   += MeanRate * (g - mean)
//	square += SquareRate * (g*g - square)
//	weight -= Size * mean / (sqrt(square) + Epsilon)
type AdamStep struct {
	MeanRate, SquareRate float32 // 1-beta1 and 1-beta2
	Size, Epsilon        float32 // with the bias corrections folded in

	// A moment smaller than Floor becomes 0. Those of an idle unit would otherwise
	// decay into denormals, which some CPUs handle a hundred times more slowly.
	Floor float32
}

// Apply updates weights and both moments. Their length is a multiple of Lanes.
func (s *AdamStep) Apply(weights, grads, mean, square []float32) {
	mustBePadded(len(weights))
	for from := 0; from < len(weights); from += span {
		to := min(from+span, len(weights))
		adam(s, weights[from:to], grads[from:to], mean[from:to], square[from:to])
	}
}

func adamGo(step *AdamStep, weights, grads, mean, square []float32) {
	s := *step
	grads, mean, square = grads[:len(weights)], mean[:len(weights)], square[:len(weights)]
	for i, g := range grads {
		m := fma(s.MeanRate, g-mean[i], mean[i])
		m = zeroIf(m, math.Abs(float64(m)) < float64(s.Floor))
		v := fma(s.SquareRate, fma(g, g, -square[i]), square[i])
		v = zeroIf(v, v < s.Floor)
		mean[i], square[i] = m, v
		weights[i] = fma(-s.Size, m/(float32(math.Sqrt(float64(v)))+s.Epsilon), weights[i])
	}
}
