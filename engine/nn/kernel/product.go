package kernel

import "math"

// Product describes Out = finish(Start + A·B), which is a layer's forward pass
// and both of its gradients. Each element sums over the depth in order, so it
// does not depend on how many rows are computed with it.
type Product struct {
	Rows, Depth int // at least 1
	Cols        int // a multiple of Lanes

	A            []float32 // [Rows, Depth]: element (r, k) is A[r*ARow+k*ADepth]
	ARow, ADepth int
	B            []float32 // [Depth, Cols]
	Out          []float32 // [Rows, Cols]

	Start    []float32 // nil for zero
	StartRow int       // 0 repeats one row, a bias; Cols, with Start = Out, accumulates

	Rectify bool      // finish with max(x, 0), which keeps a NaN
	Mask    []float32 // or, if not nil, with 0 wherever this [Rows, Cols] matrix is 0
}

// The largest block of one assembly call: about a tenth of a millisecond.
const (
	blockRows  = 192
	blockCols  = 256
	blockDepth = 256
)

// Run computes the product.
func (p *Product) Run() {
	mustBePadded(p.Cols)
	if p.Rows < 1 || p.Depth < 1 || p.Cols < 1 || p.ARow|p.ADepth|p.StartRow < 0 {
		panic("kernel: empty product or negative stride")
	}
	last := p.Rows*p.Cols - 1
	_, _, _ = p.A[(p.Rows-1)*p.ARow+(p.Depth-1)*p.ADepth], p.B[p.Depth*p.Cols-1], p.Out[last]
	if p.Start != nil {
		_ = p.Start[(p.Rows-1)*p.StartRow+p.Cols-1]
	}
	if p.Mask != nil {
		_ = p.Mask[last]
	}
	if p.Rows <= blockRows && p.Cols <= blockCols && p.Depth <= blockDepth {
		product(p, p.Cols)
		return
	}
	for col := 0; col < p.Cols; col += blockCols {
		for k := 0; k < p.Depth; k += blockDepth {
			for row := 0; row < p.Rows; row += blockRows {
				p.runBlock(row, col, k)
			}
		}
	}
}

func (p *Product) runBlock(row, col, k int) {
	block := Product{
		Rows: min(blockRows, p.Rows-row), Cols: min(blockCols, p.Cols-col), Depth: min(blockDepth, p.Depth-k),
		A: p.A[row*p.ARow+k*p.ADepth:], ARow: p.ARow, ADepth: p.ADepth,
		B: p.B[k*p.Cols+col:], Out: p.Out[row*p.Cols+col:],
	}
	if k > 0 {
		block.Start, block.StartRow = block.Out, p.Cols
	} else if p.Start != nil {
		block.Start, block.StartRow = p.Start[row*p.StartRow+col:], p.StartRow
	}
	if k+block.Depth == p.Depth {
		block.Rectify = p.Rectify
		if p.Mask != nil {
			block.Mask = p.Mask[row*p.Cols+col:]
		}
	}
	product(&block, p.Cols)
}

// productGo computes a block whose B, Out and Mask rows are stride apart.
func productGo(p *Product, stride int) {
	for col := 0; col < p.Cols; col += 8 {
		for row := range p.Rows {
			out := (*[8]float32)(p.Out[row*stride+col:])
			if p.Start != nil {
				*out = [8]float32(p.Start[row*p.StartRow+col:])
			} else {
				*out = [8]float32{}
			}
			addEight(out, p.A[row*p.ARow:], p.B[col:], p.ADepth, stride, p.Depth)
			switch {
			case p.Rectify:
				for j, x := range out {
					out[j] = max(x, 0)
				}
			case p.Mask != nil:
				for j, m := range (*[8]float32)(p.Mask[row*stride+col:]) {
					out[j] = zeroIf(out[j], math.Float32bits(m)<<1 == 0)
				}
			}
		}
	}
}

// addEight keeps eight sums in registers while it walks the depth.
func addEight(out *[8]float32, a, b []float32, aStep, bStep, depth int) {
	s0, s1, s2, s3, s4, s5, s6, s7 := out[0], out[1], out[2], out[3], out[4], out[5], out[6], out[7]
	for i, j := 0, 0; depth > 0; i, j, depth = i+aStep, j+bStep, depth-1 {
		x, w := a[i], b[j:j+8:j+8]
		s0 += x * w[0]
		s1 += x * w[1]
		s2 += x * w[2]
		s3 += x * w[3]
		s4 += x * w[4]
		s5 += x * w[5]
		s6 += x * w[6]
		s7 += x * w[7]
	}
	out[0], out[1], out[2], out[3], out[4], out[5], out[6], out[7] = s0, s1, s2, s3, s4, s5, s6, s7
}
