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
	for from := 0; from < len(weights); from += span {
		to := min(from+span, len(weights))
		s.ApplyOuter(weights[from:to], one, grads[from:to], mean[from:to], square[from:to])
	}
}

var one = []float32{1}

// ApplyOuter is Apply for the gradient [len(left), len(right)] whose element (i, j) is left[i]*right[j],
// which it never stores. The length of right is a multiple of Lanes.
func (s *AdamStep) ApplyOuter(weights, left, right, mean, square []float32) {
	cols := len(right)
	mustBePadded(cols)
	last := len(left)*cols - 1
	_, _, _ = weights[last], mean[last], square[last]
	for at := 0; len(left) > 0; {
		rows := rowsInSpan(len(left), cols)
		adam(s, weights[at:], left[:rows], right, mean[at:], square[at:])
		at, left = at+rows*cols, left[rows:]
	}
}

func adamGo(s *AdamStep, weights, left, right, mean, square []float32) {
	for row, scale := range left {
		for col, value := range right {
			i, g := row*len(right)+col, float32(scale*value)
			m := fma(s.MeanRate, g-mean[i], mean[i])
			m = zeroIf(m, math.Abs(float64(m)) < float64(s.Floor))
			v := fma(s.SquareRate, fma(g, g, -square[i]), square[i])
			v = zeroIf(v, v < s.Floor)
			mean[i], square[i] = m, v
			weights[i] = fma(-s.Size, m/(float32(math.Sqrt(float64(v)))+s.Epsilon), weights[i])
		}
	}
}
