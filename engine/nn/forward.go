package nn

import "fmt"

// forwardRows is how many rows pass through all the layers together: few enough
// that their activations stay in cache, and a multiple of the kernels' tiles.
const forwardRows = 48

// Scratch is the working memory of Forward. The zero value is ready, and one
// serves networks of any sizes, but only one goroutine at a time.
type Scratch struct {
	activations [2][]float32
	q           []float32
}

// Forward maps states [rows, inputs] to Q-values [rows, Actions], which are valid
// until s is used again. A row's values do not depend on the rows beside it.
// It allocates only while s grows.
func (n *Network) Forward(s *Scratch, states []float32) []float32 {
	inputs := n.Inputs()
	rows := len(states) / inputs
	if rows*inputs != len(states) {
		panic(fmt.Sprintf("nn: %d values are not whole states of %d", len(states), inputs))
	}
	q := grow(&s.q, rows*Actions)
	last := len(n.layers) - 1
	head := &n.layers[last]
	for row := 0; row < rows; row += forwardRows {
		x, block := states[row*inputs:], min(forwardRows, rows-row)
		for i := range last {
			l := &n.layers[i]
			y := grow(&s.activations[i%2], block*l.OutStride)
			l.Forward(y, x, l.Params, block)
			x = y
		}
		if last == 0 {
			padded := grow(&s.activations[0], block*head.InStride)
			head.PadRows(padded, x, block)
			x = padded
		}
		head.Forward(q[row*Actions:], x, head.Params, block)
	}
	return q
}

func grow(buffer *[]float32, n int) []float32 {
	if len(*buffer) < n {
		*buffer = make([]float32, n)
	}
	return (*buffer)[:n:n]
}
