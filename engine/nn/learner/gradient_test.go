package learner

import (
	"fmt"
	"slices"
	"testing"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/nn/internal/nntest"
)

// forEachModel covers no, one and several hidden layers of odd widths,
// and batches from one row to several blocks.
func forEachModel(t *testing.T, test func(*testing.T, *Learner, batch)) {
	for _, sizes := range [][]int{{5, 3}, {11, 37, 3}, {7, 18, 5, 20, 3}} {
		t.Run(fmt.Sprint(sizes), func(t *testing.T) {
			rng := nntest.Seeded(3)
			learner := newLearner(t, nn.New(sizes, rng), 1000)
			for _, rows := range []int{7, 2*learner.graph.blockRows + 5, 2, 1} {
				test(t, learner, randomBatch(rng, rows, sizes[0]))
			}
		})
	}
}

// gradients runs the learner's graph, and gives each trained layer's gradient in PyTorch's order.
func gradients(t *testing.T, l *Learner, b batch) (loss float32, grads [][]float32) {
	t.Helper()
	l.graph.factored = false
	result, err := l.graph.backpropagate(b.whole())
	if err != nil {
		t.Fatal(err)
	}
	for i, node := range l.graph.model {
		grad, err := node.Grad()
		if err != nil {
			t.Fatal(err)
		}
		grads = append(grads, l.trained[i].Pack(floats(grad)))
	}
	return result.Loss / float32(len(b.actions)), grads
}

// stockGradients builds the same model from Gorgonia's own ops.
func stockGradients(t *testing.T, l *Learner, b batch) (loss float32, grads [][]float32) {
	t.Helper()
	g, must, rows := gorgonia.NewGraph(), gorgonia.Must, len(b.actions)
	matrix := func(name string, rows, cols int, values []float32) *gorgonia.Node {
		value := tensor.New(tensor.WithShape(rows, cols), tensor.WithBacking(slices.Clone(values)))
		return gorgonia.NewMatrix(g, tensor.Float32, gorgonia.WithName(name), gorgonia.WithShape(rows, cols), gorgonia.WithValue(value))
	}
	x, ones := matrix("states", rows, l.network.Inputs(), b.states), matrix("ones", rows, 1, slices.Repeat(one, rows))
	var params gorgonia.Nodes
	for i, trained := range l.network.Dense() {
		packed, n := trained.Pack(trained.Params), trained.In*trained.Out
		weight := matrix(fmt.Sprint("weight", i), trained.Out, trained.In, packed[:n])
		bias := matrix(fmt.Sprint("bias", i), 1, trained.Out, packed[n:])
		params = append(params, weight, bias)
		x = must(gorgonia.Add(must(gorgonia.Mul(x, must(gorgonia.Transpose(weight)))), must(gorgonia.Mul(ones, bias))))
		if !trained.IsHead {
			x = must(gorgonia.Rectify(x))
		}
	}
	taken, targets := make([]float32, rows*nn.Actions), make([]float32, rows*nn.Actions)
	for row, action := range b.actions {
		taken[row*nn.Actions+int(action)], targets[row*nn.Actions+int(action)] = 1, b.targets[row]
	}
	x = must(gorgonia.HadamardProd(x, matrix("taken", rows, nn.Actions, taken)))
	x = must(gorgonia.Square(must(gorgonia.Sub(x, matrix("targets", rows, nn.Actions, targets)))))
	cost := must(gorgonia.Div(must(gorgonia.Sum(x)), gorgonia.NewConstant(float32(rows))))
	var costValue gorgonia.Value
	gorgonia.Read(cost, &costValue)
	if _, err := gorgonia.Grad(cost, params...); err != nil {
		t.Fatal(err)
	}
	machine := gorgonia.NewTapeMachine(g, gorgonia.BindDualValues(params...))
	defer machine.Close()
	if err := machine.RunAll(); err != nil {
		t.Fatal(err)
	}
	grads = make([][]float32, len(l.network.Dense()))
	for i, node := range params {
		grad, err := node.Grad()
		if err != nil {
			t.Fatal(err)
		}
		grads[i/2] = append(grads[i/2], grad.Data().([]float32)...)
	}
	return costValue.Data().(float32), grads
}

func TestGradientsMatchStockGorgonia(t *testing.T) {
	forEachModel(t, func(t *testing.T, l *Learner, b batch) {
		if len(b.actions) == 1 {
			return // stock Gorgonia takes a 1x1 matrix for a scalar
		}
		loss, grads := gradients(t, l, b)
		wantLoss, want := stockGradients(t, l, b)
		nntest.WantClose(t, "loss", []float32{loss}, []float32{wantLoss}, 1e-4)
		for i := range want {
			nntest.WantClose(t, fmt.Sprint(len(b.actions), " rows, layer ", i), grads[i], want[i], 1e-5)
		}
	})
}

// naiveLoss is the mean loss in float64. params holds each trained layer in PyTorch's order.
func naiveLoss(params [][]float64, b batch) float64 {
	inputs := len(b.states) / len(b.actions)
	var sum float64
	for row, action := range b.actions {
		q := nntest.NaiveForward(params, b.states[row*inputs:][:inputs])
		e := q[action] - float64(b.targets[row])
		sum += e * e
	}
	return sum / float64(len(b.actions))
}

func trainedParams(l *Learner) (params [][]float64) {
	for _, trained := range l.network.Dense() {
		params = append(params, nntest.Widen(trained.Pack(trained.Params)))
	}
	return params
}

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	forEachModel(t, func(t *testing.T, l *Learner, b batch) {
		loss, grads := gradients(t, l, b)
		params := trainedParams(l)
		nntest.WantClose(t, "loss", []float32{loss}, []float64{naiveLoss(params, b)}, 1e-5)
		stride := 1 + len(b.actions)/50 // a sample of the parameters keeps large batches quick
		for i, layer := range params {
			for j := len(layer) - 1; j >= 0; j -= stride {
				const h = 1e-7
				saved := layer[j]
				layer[j] = saved + h
				above := naiveLoss(params, b)
				layer[j] = saved - h
				below := naiveLoss(params, b)
				layer[j] = saved
				what := fmt.Sprintf("%d rows, layer %d, parameter %d", len(b.actions), i, j)
				nntest.WantClose(t, what, grads[i][j:j+1], []float64{(above - below) / (2 * h)}, 1e-5)
			}
		}
	})
}

func TestErrorReachesOnlyTheTakenAction(t *testing.T) {
	zero, err := nn.FromLayers([]nn.Layer{{In: 2, Out: 3, Weight: make([]float32, 6), Bias: make([]float32, 3)}})
	if err != nil {
		t.Fatal(err)
	}
	learner := newLearner(t, zero, 2)
	b := batch{states: []float32{1, 0, 0, 1}, actions: []uint8{0, 2}, targets: []float32{3, -5}}
	loss, grads := gradients(t, learner, b)
	nntest.WantClose(t, "loss", []float32{loss}, []float32{17}, 0)
	nntest.WantClose(t, "weight and bias gradients", grads[0], []float32{-3, 0, 0, 0, 0, 5, -3, 0, 5}, 0)

	b.update(t, learner, 0.5)
	nntest.WantClose(t, "Q", learner.Network().Forward(&nn.Scratch{}, b.states), []float32{1, 0, -0.5, 0.5, 0, -1}, 1e-5)
}

func TestRectifierHasNoGradientAtZero(t *testing.T) {
	network, err := nn.FromLayers([]nn.Layer{
		{In: 1, Out: 1, Weight: []float32{1}, Bias: []float32{-1}},
		{In: 1, Out: 3, Weight: []float32{1, 1, 1}, Bias: make([]float32, 3)},
	})
	if err != nil {
		t.Fatal(err)
	}
	_, grads := gradients(t, newLearner(t, network, 1), batch{one, []uint8{0}, one})
	nntest.WantClose(t, "hidden gradients", grads[0], []float32{0, 0}, 0)
}
