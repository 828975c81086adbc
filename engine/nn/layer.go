package nn

import (
	"iter"

	"github.com/snakeq/snakeq/engine/nn/kernel"
)

// layer is a linear layer laid out for the kernels. Its padding is zero and
// stays zero in training, because no gradient reaches it.
//
// A hidden layer is [inStride, outStride] and then a row of biases. A head is
// [out, inStride] and then its biases, padded to a vector.
type layer struct {
	in, out             int
	inStride, outStride int // the distance between rows of its input and of its output
	isHead              bool
	params              []float32
}

// newHidden makes a zero layer. The first reads the caller's rows, which are not padded.
func newHidden(in, out int, isFirst bool) layer {
	l := layer{in: in, out: out, inStride: kernel.Pad(in), outStride: kernel.Pad(out)}
	if isFirst {
		l.inStride = in
	}
	l.params = make([]float32, l.biasAt()+l.outStride)
	return l
}

func newHead(in int) layer {
	l := layer{in: in, out: Actions, inStride: kernel.Pad(in), outStride: Actions, isHead: true}
	l.params = make([]float32, l.biasAt()+kernel.Lanes)
	return l
}

func (l *layer) biasAt() int { return l.inStride * l.outStride }

// count is the number of weights and biases, without padding.
func (l *layer) count() int { return (l.in + 1) * l.out }

// positions numbers the parameters in PyTorch's order, weights [out, in] and
// then biases, and yields where each lies in params.
func (l *layer) positions() iter.Seq2[int, int] {
	outStep, inStep := 1, l.outStride
	if l.isHead {
		outStep, inStep = l.inStride, 1
	}
	return func(yield func(int, int) bool) {
		for o := range l.out {
			for i := range l.in {
				if !yield(o*l.in+i, o*outStep+i*inStep) {
					return
				}
			}
		}
		for o := range l.out {
			if !yield(l.out*l.in+o, l.biasAt()+o) {
				return
			}
		}
	}
}

// pack copies values, which are laid out like params, into PyTorch's order.
func (l *layer) pack(values []float32) []float32 {
	packed := make([]float32, l.count())
	for i, at := range l.positions() {
		packed[i] = values[at]
	}
	return packed
}

// unpack is the inverse of pack.
func (l *layer) unpack(values, packed []float32) {
	for i, at := range l.positions() {
		values[at] = packed[i]
	}
}

// forward computes y [rows, outStride] from x [rows, inStride], with ReLU unless l is a head.
func (l *layer) forward(y, x, params []float32, rows int) {
	if l.isHead {
		kernel.Head(y, x, params, rows, l.inStride)
		return
	}
	product := kernel.Product{
		Rows: rows, Depth: l.in, Cols: l.outStride,
		A: x, ARow: l.inStride, ADepth: 1, B: params, Out: y,
		Start: params[l.biasAt():], Rectify: true,
	}
	product.Run()
}

// padRows copies x [rows, in] to dst [rows, inStride], for a head that reads the states itself.
func (l *layer) padRows(dst, x []float32, rows int) {
	for row := range rows {
		padded := dst[row*l.inStride:][:l.inStride]
		clear(padded[copy(padded, x[row*l.in:][:l.in]):])
	}
}
