package nn

import "math"

// tdLoss is the loss of the error e in a taken action's Q-value: e², or Huber's
// as PyTorch defines it. Both are weight * c * (e - c/2), where c is e clipped
// to ±limit, and their slope is weight * c.
type tdLoss struct{ weight, limit float32 }

func newTDLoss(huberDelta float32) tdLoss {
	if huberDelta == 0 {
		return tdLoss{weight: 2, limit: math.MaxFloat32}
	}
	return tdLoss{weight: 1, limit: huberDelta}
}

func (l tdLoss) clip(e float32) float32 {
	if e > l.limit {
		return l.limit
	}
	if e < -l.limit {
		return -l.limit
	}
	return e
}

// sum adds up the loss of each row of q [rows, Actions].
func (l tdLoss) sum(q []float32, actions []uint8, targets []float32) float32 {
	var sum float32
	for row, action := range actions {
		e := q[row*Actions+int(action)] - targets[row]
		c := l.clip(e)
		sum += c * (e - c/2)
	}
	return l.weight * sum
}

// grad writes scale times the gradient of sum, which is 0 for the actions not taken.
func (l tdLoss) grad(dq, q []float32, actions []uint8, targets []float32, scale float32) {
	clear(dq[:len(actions)*Actions])
	scale *= l.weight
	for row, action := range actions {
		at := row*Actions + int(action)
		dq[at] = scale * l.clip(q[at]-targets[row])
	}
}
