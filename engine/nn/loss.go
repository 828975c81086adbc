package nn

// squaredError sums, over the rows of q [rows, Actions], the squared error of
// the taken action's Q-value.
func squaredError(q []float32, actions []uint8, targets []float32) (sum float32) {
	for row, action := range actions {
		e := q[row*Actions+int(action)] - targets[row]
		sum += e * e
	}
	return sum
}

// squaredErrorGrad writes scale times its gradient, which is 0 for the actions not taken.
func squaredErrorGrad(dq, q []float32, actions []uint8, targets []float32, scale float32) {
	clear(dq[:len(actions)*Actions])
	for row, action := range actions {
		at := row*Actions + int(action)
		dq[at] = 2 * scale * (q[at] - targets[row])
	}
}
