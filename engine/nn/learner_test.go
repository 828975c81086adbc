package nn

import (
	"fmt"
	"testing"
)

func TestLearnerFitsABatch(t *testing.T) {
	for _, sizes := range [][]int{{20, 3}, {11, 256, 3}, {9, 50, 33, 3}} {
		for _, dueling := range []bool{false, true} {
			t.Run(fmt.Sprint(sizes, dueling), func(t *testing.T) {
				rng := seeded(1)
				learner := newLearner(t, New(sizes, rng), LearnerOptions{Dueling: dueling, MaxRows: 12})
				b := randomBatch(rng, 12, sizes[0])
				for step := range 500 {
					b.update(t, learner, 0.02*float32(500-step)/500)
				}
				q := learner.Network().Forward(&Scratch{}, b.states)
				var taken []float32
				for row, action := range b.actions {
					taken = append(taken, q[row*Actions+int(action)])
				}
				wantClose(t, "Q", taken, b.targets, 0.05)
			})
		}
	}
}
