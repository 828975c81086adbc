package learner

import (
	"math"

	"github.com/snakeq/snakeq/engine/nn"
)

// block is some rows of a batch, and the loss on them.
type block struct {
	*Options
	actions          []uint8
	targets, weights []float32
	errors           []float32 // which loss writes, and gradient reads
}

// loss adds to r, for each row of q [rows, Actions], the loss on the taken action's Q-value.
func (b *block) loss(q []float32, r *Result) {
	sum, sumAbsError, sumQ := r.Loss, r.AbsError, r.Q
	for row, action := range b.actions {
		taken := q[row*nn.Actions+int(action)]
		e := taken - b.targets[row]
		size, loss := float32(math.Abs(float64(e))), float32(e*e)
		if b.HuberDelta > 0 {
			quadratic := min(size, b.HuberDelta)
			loss = quadratic * (size - float32(quadratic/2))
		}
		if b.weights != nil {
			loss = float32(loss) * b.weights[row]
		}
		b.errors[row] = e
		sum, sumAbsError, sumQ = sum+float32(loss), sumAbsError+size, sumQ+taken
	}
	r.Loss, r.AbsError, r.Q = sum, sumAbsError, sumQ
}

// gradient writes scale times the gradient of the loss, which is 0 for the actions not taken.
func (b *block) gradient(dq []float32, scale float32) {
	clear(dq[:len(b.actions)*nn.Actions])
	for row, action := range b.actions {
		slope := 2 * scale * b.errors[row]
		if b.HuberDelta > 0 {
			slope = scale * min(b.HuberDelta, max(-b.HuberDelta, b.errors[row]))
		}
		if b.weights != nil {
			slope *= b.weights[row]
		}
		dq[row*nn.Actions+int(action)] = slope
	}
}
