package learner

import "github.com/snakeq/snakeq/engine/nn"

// squaredError sums, over the rows of q [rows, nn.Actions], the squared error of
// the taken action's Q-value.
func squaredError(q []float32, actions []uint8, targets []float32) (sum float32) {
	for row, action := range actions {
		e := q[row*nn.Actions+int(action)] - targets[row]
		sum += float32(e * e)
	}
	return sum
}

// squaredErrorGrad writes scale times its gradient, which is 0 for the actions not taken.
func squaredErrorGrad(dq, q []float32, actions []uint8, targets []float32, scale float32) {
	clear(dq[:len(actions)*nn.Actions])
	for row, action := range actions {
		at := row*nn.Actions + int(action)
		dq[at] = 2 * scale * (q[at] - targets[row])
	}
}
