package kernel

// Transpose writes src [rows, cols] to dst [cols, rows]. Both are multiples of Lanes.
func Transpose(dst, src []float32, rows, cols int) {
	mustBePadded(rows | cols)
	_, _ = dst[rows*cols-1], src[rows*cols-1]
	for row := 0; row < rows; row += Lanes {
		transpose(dst[row:], src[row*cols:], rows, cols)
	}
}

// transposeGo turns the first Lanes rows of src into the first Lanes columns of dst.
func transposeGo(dst, src []float32, rows, cols int) {
	for col := range cols {
		out := dst[col*rows:][:Lanes]
		for row := range out {
			out[row] = src[row*cols+col]
		}
	}
}
