// Package dense is one linear layer as the kernels want it, for the network and its learner alone.
package dense

import (
	"iter"

	"github.com/snakeq/snakeq/engine/nn/kernel"
)

// Actions is the width of a head.
const Actions = 3

// Layer is a linear layer laid out for the kernels. Its padding is zero and
// stays zero in training, because no gradient reaches it.
//
// A hidden layer is [inStride, outStride] and then a row of biases. A head is
// [out, inStride] and then its biases, padded to a vector.
type Layer struct {
	In, Out             int
	InStride, OutStride int // the distance between rows of its input and of its output
	IsHead              bool
	isFirst             bool // it is a hidden layer that reads the states
	Params              []float32
}

// NewHidden makes a zero layer. The first reads the caller's rows, which are not padded.
func NewHidden(in, out int, isFirst bool) Layer {
	l := Layer{In: in, Out: out, InStride: kernel.Pad(in), OutStride: kernel.Pad(out), isFirst: isFirst}
	if isFirst {
		l.InStride = in
	}
	l.Params = make([]float32, l.BiasAt()+l.OutStride)
	return l
}

func NewHead(in int) Layer {
	l := Layer{In: in, Out: Actions, InStride: kernel.Pad(in), OutStride: Actions, IsHead: true}
	l.Params = make([]float32, l.BiasAt()+kernel.Lanes)
	return l
}

func (l *Layer) BiasAt() int { return l.InStride * l.OutStride }

// Count is the number of weights and biases, without padding.
func (l *Layer) Count() int { return (l.In + 1) * l.Out }

// Positions numbers the parameters in PyTorch's order, weights [out, in] and
// then biases, and yields where each lies in params.
func (l *Layer) Positions() iter.Seq2[int, int] {
	outStep, inStep := 1, l.OutStride
	if l.IsHead {
		outStep, inStep = l.InStride, 1
	}
	return func(yield func(int, int) bool) {
		for o := range l.Out {
			for i := range l.In {
				if !yield(o*l.In+i, o*outStep+i*inStep) {
					return
				}
			}
		}
		for o := range l.Out {
			if !yield(l.Out*l.In+o, l.BiasAt()+o) {
				return
			}
		}
	}
}

// Pack copies values, which are laid out like params, into PyTorch's order.
func (l *Layer) Pack(values []float32) []float32 {
	packed := make([]float32, l.Count())
	for i, at := range l.Positions() {
		packed[i] = values[at]
	}
	return packed
}

// Unpack is the inverse of Pack.
func (l *Layer) Unpack(values, packed []float32) {
	for i, at := range l.Positions() {
		values[at] = packed[i]
	}
}

// Forward computes y [rows, outStride] from x [rows, inStride], with ReLU unless l is a head.
func (l *Layer) Forward(y, x, params []float32, rows int) {
	if l.IsHead {
		kernel.Head(y, x, params, rows, l.InStride)
		return
	}
	(&kernel.Product{
		Rows: rows, Depth: l.In, Cols: l.OutStride,
		A: x, ARow: l.InStride, ADepth: 1, B: params, Out: y,
		Start: params[l.BiasAt():], Rectify: true, SkipZeros: l.skipsZeros(x, rows),
	}).Run()
}

// skipsZeros reports whether a branch on each input pays. The CPU predicts those of a game's
// successive states, whose flags seldom change, and those of a sparse row.
func (l *Layer) skipsZeros(x []float32, rows int) bool {
	if rows == 1 {
		return l.isLarge() || l.isFirst && l.Out >= 128
	}
	return l.isLarge() && isSparse(x[:l.In])
}

// isLarge reports that the weights are too many for a core's own caches, so that leaving some unread saves time.
func (l *Layer) isLarge() bool { return len(l.Params) > 1<<17 }

// isSparse reports that row has so many zeros that skipping them beats multiplying several rows at once.
func isSparse(row []float32) bool {
	nonzero := 0
	for _, x := range row {
		if x != 0 {
			nonzero++
		}
	}
	return 8*nonzero < len(row)
}

// Finite reports whether no parameter is NaN or infinite: only those give anything but 0 when multiplied by 0.
func (l *Layer) Finite() bool {
	var sums, zeros [kernel.Lanes]float32
	(&kernel.Product{Rows: 1, Depth: len(l.Params) / kernel.Lanes, Cols: kernel.Lanes, A: zeros[:], B: l.Params, Out: sums[:]}).Run()
	return sums == zeros
}

// PadRows copies x [rows, in] to dst [rows, inStride], for a head that reads the states itself.
func (l *Layer) PadRows(dst, x []float32, rows int) {
	for row := range rows {
		padded := dst[row*l.InStride:][:l.InStride]
		clear(padded[copy(padded, x[row*l.In:][:l.In]):])
	}
}
