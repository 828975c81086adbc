package learner

import (
	"math"

	"gorgonia.org/gorgonia"
)

// clipNorm scales the gradients down so that together they are no longer than limit, as PyTorch's clip_grad_norm_ does.
func clipNorm(model []gorgonia.ValueGrad, limit float32) error {
	grads := make([][]float32, 0, 16)
	var s0, s1, s2, s3 float64 // four chains keep the adder busy
	for _, node := range model {
		grad, err := node.Grad()
		if err != nil {
			return err
		}
		grads = append(grads, floats(grad))
		for g := floats(grad); len(g) >= 4; g = g[4:] {
			s0, s1, s2, s3 = s0+square(g[0]), s1+square(g[1]), s2+square(g[2]), s3+square(g[3])
		}
	}
	if scale := limit / float32(math.Sqrt(s0+s1+s2+s3)+1e-6); scale < 1 {
		for _, grad := range grads {
			for i := range grad {
				grad[i] *= scale
			}
		}
	}
	return nil
}

func square(x float32) float64 { return float64(float64(x) * float64(x)) }
