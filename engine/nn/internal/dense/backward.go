package dense

import "github.com/snakeq/snakeq/engine/nn/kernel"

var one = []float32{1}

// ParamGrad computes the gradient of the parameters from the layer's input x and
// the gradient dy of its output. With accumulate, it adds to what grad holds.
func (l *Layer) ParamGrad(grad, x, dy []float32, rows int, accumulate bool) {
	if l.IsHead {
		l.headGrad(grad, x, dy, rows, accumulate)
		return
	}
	p := kernel.Product{
		Rows: l.In, Depth: rows, Cols: l.OutStride,
		A: x, ARow: 1, ADepth: l.InStride, B: dy,
	}
	runInto(&p, grad, accumulate)
	// A bias is the weight of an input that is always 1.
	p.Rows, p.A, p.ADepth = 1, one, 0
	runInto(&p, grad[l.BiasAt():], accumulate)
}

func (l *Layer) headGrad(grad, x, dq []float32, rows int, accumulate bool) {
	p := kernel.Product{
		Rows: Actions, Depth: rows, Cols: l.InStride,
		A: dq, ARow: 1, ADepth: Actions, B: x,
	}
	runInto(&p, grad, accumulate)
	bias := grad[l.BiasAt():][:Actions]
	if !accumulate {
		clear(bias)
	}
	b0, b1, b2 := bias[0], bias[1], bias[2]
	for dq = dq[:rows*Actions]; len(dq) >= Actions; dq = dq[Actions:] {
		b0, b1, b2 = b0+dq[0], b1+dq[1], b2+dq[2]
	}
	bias[0], bias[1], bias[2] = b0, b1, b2
}

func runInto(p *kernel.Product, out []float32, accumulate bool) {
	p.Out = out
	if accumulate {
		p.Start, p.StartRow = out, p.Cols
	}
	p.Run()
}

// InputGrad computes the gradient of the layer's input x, as it was before the
// ReLU that made it. weights is [out, inStride].
func (l *Layer) InputGrad(dx, x, weights, dy []float32, rows int) {
	p := kernel.Product{
		Rows: rows, Depth: l.Out, Cols: l.InStride,
		A: dy, ARow: l.OutStride, ADepth: 1, B: weights, Out: dx, Mask: x,
	}
	p.Run()
}
