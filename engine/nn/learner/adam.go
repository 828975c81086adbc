package learner

import (
	"math"

	"gorgonia.org/gorgonia"

	"github.com/snakeq/snakeq/engine/exact"
	"github.com/snakeq/snakeq/engine/nn/internal/dense"
	"github.com/snakeq/snakeq/engine/nn/kernel"
)

// PyTorch's defaults.
const (
	beta1   = 0.9
	beta2   = 0.999
	epsilon = 1e-8
)

// momentFloor is far above the denormals, and its root far below epsilon.
const momentFloor = 1e-30

var logBeta1, logBeta2 = exact.Log(beta1), exact.Log(beta2)

// adam is PyTorch's Adam as a gorgonia.Solver. Gorgonia's own hides its moments,
// so it cannot be saved.
type adam struct {
	learningRate float32
	steps        uint64
	mean, square [][]float32 // for each trained layer, laid out like its params
}

func newAdam(trained []dense.Layer) *adam {
	a := &adam{}
	for _, l := range trained {
		a.mean = append(a.mean, make([]float32, len(l.Params)))
		a.square = append(a.square, make([]float32, len(l.Params)))
	}
	return a
}

var _ gorgonia.Solver = (*adam)(nil)

// Step moves each parameter node against the gradient that the tape left for it.
func (a *adam) Step(model []gorgonia.ValueGrad) error {
	a.steps++
	meanBias, rootSquareBias := a.bias(logBeta1), math.Sqrt(a.bias(logBeta2))
	step := kernel.AdamStep{
		MeanRate: 1 - beta1, SquareRate: 1 - beta2, Floor: momentFloor,
		Size:    float32(float64(a.learningRate) * rootSquareBias / meanBias),
		Epsilon: float32(epsilon * rootSquareBias),
	}
	for i, node := range model {
		grad, err := node.Grad()
		if err != nil {
			return err
		}
		params, mean, square := floats(node.Value()), a.mean[i], a.square[i]
		if pass := grad.(*buffer).pass; pass != nil && pass.Factored {
			bias := len(params) - len(pass.Bias)
			step.ApplyOuter(params, pass.Left, pass.Right, mean, square)
			step.Apply(params[bias:], pass.Bias, mean[bias:], square[bias:])
		} else {
			step.Apply(params, floats(grad), mean, square)
		}
	}
	return nil
}

// bias is 1 - beta^steps.
func (a *adam) bias(logBeta float64) float64 {
	if logPower := float64(a.steps) * logBeta; logPower > -40 { // below that, the difference rounds to 1
		return 1 - exact.Exp(logPower)
	}
	return 1
}
