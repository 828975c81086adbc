package dense

import "github.com/snakeq/snakeq/engine/nn/kernel"

// Backward is a layer's backward pass, and its results.
type Backward struct {
	ParamGrad []float32 // laid out like the layer's Params
	InputGrad []float32 // [rows, inStride], of the input as it was before the ReLU that made it

	// Factored reports that the weights' gradient is not in ParamGrad, but is the outer product of Left and
	// Right. For one row, writing that out and reading it back would take as long as the rest of the pass.
	Factored          bool
	Left, Right, Bias []float32

	layer      *Layer
	isFirst    bool      // the input is the states, which need no gradient
	dx         []float32 // room for InputGrad
	transposed []float32 // a hidden layer's weights as [outStride, inStride]
	outputs    []int     // that have a gradient
}

// NewBackward makes room for up to that many rows.
func (l *Layer) NewBackward(rows int, isFirst bool) *Backward {
	b := &Backward{ParamGrad: make([]float32, len(l.Params)), layer: l, isFirst: isFirst}
	if l.IsHead {
		b.dx, b.Bias = make([]float32, l.InStride), make([]float32, kernel.Lanes)
	} else if !isFirst {
		b.dx, b.transposed = make([]float32, rows*l.InStride), make([]float32, l.BiasAt())
	}
	return b
}

// Run computes the gradients from the layer's input x, which it may overwrite, and the gradient dy of its
// output. With accumulate, these are more rows for the same weights, and it adds to ParamGrad.
func (b *Backward) Run(x, dy []float32, rows int, accumulate bool) {
	dx := b.dx
	if b.Factored = false; b.layer.IsHead {
		b.headGrad(x, dy, rows, accumulate)
		dx = x // in place, while it is in the cache
	} else {
		b.hiddenGrad(x, dy, rows, accumulate)
	}
	b.inputGrad(dx, x, dy, rows, accumulate)
}

// RunFactored is Run for a batch of one row. Its results hold for as long as x and dy do.
func (b *Backward) RunFactored(x, dy []float32) {
	l := b.layer
	if b.Factored = true; l.IsHead {
		copy(b.Bias, dy[:Actions])
		b.Left, b.Right = dy[:Actions], x[:l.InStride]
	} else {
		b.Left, b.Right, b.Bias = x[:l.In], dy[:l.OutStride], dy[:l.OutStride]
	}
	b.inputGrad(b.dx, x, dy, 1, false)
}

func (b *Backward) inputGrad(dx, x, dy []float32, rows int, isTransposed bool) {
	if b.isFirst {
		return
	}
	l := b.layer
	weights, sparse := b.transposed, l.isLarge() && isSparse(dy[:l.Out])
	switch {
	case l.IsHead:
		weights = l.Params
	case isTransposed:
	case sparse && rows == 1:
		b.transposeWhatCounts(x, dy)
	default:
		kernel.Transpose(b.transposed, l.Params, l.InStride, l.OutStride)
	}
	(&kernel.Product{
		Rows: rows, Depth: l.Out, Cols: l.InStride,
		A: dy, ARow: l.OutStride, ADepth: 1, B: weights, Out: dx, Mask: x, SkipZeros: sparse,
	}).Run()
	b.InputGrad = dx
}

// transposeWhatCounts copies only the weights between an active input and an output that has a gradient.
func (b *Backward) transposeWhatCounts(x, dy []float32) {
	l := b.layer
	b.outputs = b.outputs[:0]
	for o, slope := range dy[:l.Out] {
		if slope != 0 {
			b.outputs = append(b.outputs, o)
		}
	}
	for i, value := range x[:l.In] {
		if value != 0 {
			from, to := l.Params[i*l.OutStride:], b.transposed[i:]
			for _, o := range b.outputs {
				to[o*l.InStride] = from[o]
			}
		}
	}
}

var one = []float32{1}

func (b *Backward) hiddenGrad(x, dy []float32, rows int, accumulate bool) {
	l := b.layer
	p := &kernel.Product{
		Rows: l.In, Depth: rows, Cols: l.OutStride,
		A: x, ARow: 1, ADepth: l.InStride, B: dy,
	}
	runInto(p, b.ParamGrad, accumulate)
	// A bias is the weight of an input that is always 1.
	p.Rows, p.A, p.ADepth = 1, one, 0
	runInto(p, b.ParamGrad[l.BiasAt():], accumulate)
}

func (b *Backward) headGrad(x, dq []float32, rows int, accumulate bool) {
	l := b.layer
	runInto(&kernel.Product{
		Rows: Actions, Depth: rows, Cols: l.InStride,
		A: dq, ARow: 1, ADepth: Actions, B: x,
	}, b.ParamGrad, accumulate)
	bias := b.ParamGrad[l.BiasAt():][:Actions]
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
