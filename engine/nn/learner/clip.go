package learner

import (
	"math"

	"gorgonia.org/gorgonia"
)

// clipNorm scales the gradients down so that together they are no longer than limit, as PyTorch's clip_grad_norm_ does.
func clipNorm(model []gorgonia.ValueGrad, limit float32) error {
	grads := make([][]float32, 0, 16)
	var sums [4]float64 // four chains keep the adder busy
	for _, node := range model {
		grad, err := node.Grad()
		if err != nil {
			return err
		}
		grads = append(grads, floats(grad))
		for g := floats(grad); len(g) >= 4; g = g[4:] {
			sums = [4]float64{sums[0] + square(g[0]), sums[1] + square(g[1]), sums[2] + square(g[2]), sums[3] + square(g[3])}
		}
	}
	if scale := limit / float32(math.Sqrt(sums[0]+sums[1]+sums[2]+sums[3])+1e-6); scale < 1 {
		for _, grad := range grads {
			for i := range grad {
				grad[i] *= scale
			}
		}
	}
	return nil
}

func square(x float32) float64 { return float64(float64(x) * float64(x)) }
