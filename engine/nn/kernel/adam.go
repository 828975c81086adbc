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
	floor := math.Float32bits(s.Floor)
	for i, g := range grads {
		m := flush(mean[i]+s.MeanRate*(g-mean[i]), floor)
		v := flush(square[i]+s.SquareRate*(g*g-square[i]), floor)
		mean[i], square[i] = m, v
		weights[i] -= s.Size * (m / (float32(math.Sqrt(float64(v))) + s.Epsilon))
	}
}

func flush(x float32, floor uint32) float32 {
	return zeroIf(x, math.Float32bits(x)&math.MaxInt32 < floor)
}
