package kernel

// Product describes Out = finish(Start + A·B), which is a layer's forward pass
// and both of its gradients. Each element is one chain of fused multiply-adds in
// the order of the depth, so it does not depend on what is computed beside it.
type Product struct {
	Rows, Depth int // at least 1
	Cols        int // a multiple of Lanes

	A            []float32 // [Rows, Depth]: element (r, k) is A[r*ARow+k*ADepth]
	ARow, ADepth int
	B            []float32 // [Depth, Cols]
	Out          []float32 // [Rows, Cols]

	Start    []float32 // nil for zero
	StartRow int       // 0 repeats one row, a bias; Cols, with Start = Out, accumulates

	Rectify bool      // finish with 0 in place of what is below 0, which keeps a NaN
	Mask    []float32 // or, if not nil, with 0 wherever this [Rows, Cols] matrix is 0; up to a Depth of 256 it may be Out

	// SkipZeros leaves out the terms whose element of A is 0, and works a row at a time.
	// That changes only the sign of a zero sum, or a NaN that an infinite B would cause.
	SkipZeros bool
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
		B: p.B[k*p.Cols+col:], Out: p.Out[row*p.Cols+col:], SkipZeros: p.SkipZeros,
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
	var sums [blockCols]float32
	for row := range p.Rows {
		out := sums[:p.Cols]
		if p.Start != nil {
			copy(out, p.Start[row*p.StartRow:])
		} else {
			clear(out)
		}
		for k := range p.Depth {
			if x := p.A[row*p.ARow+k*p.ADepth]; x != 0 || !p.SkipZeros {
				addScaled(out, x, p.B[k*stride:])
			}
		}
		switch {
		case p.Rectify:
			for i, x := range out {
				out[i] = zeroIf(x, x < 0)
			}
		case p.Mask != nil:
			for i, m := range p.Mask[row*stride:][:len(out)] {
				out[i] = zeroIf(out[i], m == 0)
			}
		}
		copy(p.Out[row*stride:], out)
	}
}
