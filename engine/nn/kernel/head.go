package kernel

// Head computes the output layer, which is too narrow for Product's tiles:
// q [rows, 3] = x [rows, width] · weightsᵀ + bias. params holds the weights
// [3, width] and then the three biases, padded to Lanes.
func Head(q, x, params []float32, rows, width int) {
	mustBePadded(width)
	_, _, _ = q[3*rows-1], x[rows*width-1], params[3*width+Lanes-1]
	for rows > 0 {
		n := rows
		if n*width > span {
			n = max(1, span/width)
		}
		head(q, x, params, n, width)
		q, x, rows = q[3*n:], x[n*width:], rows-n
	}
}

func headGo(q, x, params []float32, rows, width int) {
	w0, w1, w2, bias := params[:width], params[width:][:width], params[2*width:][:width], params[3*width:]
	for row := range rows {
		h := x[row*width:][:width]
		var even0, even1, even2, odd0, odd1, odd2 float32
		for i := 1; i < len(h); i += 2 {
			even0 += h[i-1] * w0[i-1]
			even1 += h[i-1] * w1[i-1]
			even2 += h[i-1] * w2[i-1]
			odd0 += h[i] * w0[i]
			odd1 += h[i] * w1[i]
			odd2 += h[i] * w2[i]
		}
		q[3*row], q[3*row+1], q[3*row+2] = even0+odd0+bias[0], even1+odd1+bias[1], even2+odd2+bias[2]
	}
}
