package kernel

// Head computes the output layer, which is too narrow for Product's tiles:
// q [rows, 3] = x [rows, width] · weightsᵀ + bias. params holds the weights
// [3, width] and then the three biases, padded to Lanes.
func Head(q, x, params []float32, rows, width int) {
	mustBePadded(width)
	_, _, _ = q[3*rows-1], x[rows*width-1], params[3*width+Lanes-1]
	for rows > 0 {
		n := rowsInSpan(rows, width)
		head(q, x, params, n, width)
		q, x, rows = q[3*n:], x[n*width:], rows-n
	}
}

func headGo(q, x, params []float32, rows, width int) {
	for row := range rows {
		for output, bias := range params[3*width:][:3] {
			q[3*row+output] = dot(x[row*width:][:width], params[output*width:]) + bias
		}
	}
}

// dot keeps Lanes sums and adds them up in a fixed order, whatever the width of the CPU's vectors.
func dot(x, weights []float32) float32 {
	var sums [Lanes]float32
	for i, value := range x {
		sums[i%Lanes] = fma(value, weights[i], sums[i%Lanes])
	}
	four := func(s []float32) float32 { return (s[0] + s[2]) + (s[1] + s[3]) }
	return four([]float32{four(sums[0:]), four(sums[4:]), four(sums[8:]), four(sums[12:])})
}
