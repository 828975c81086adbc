package eval

import (
	"math"
	"testing"

	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/sense"
	"github.com/snakeq/snakeq/engine/snake"
)

func TestPredictedAndEarnedValues(t *testing.T) {
	straightOn, err := nn.FromLayers([]nn.Layer{{In: 11, Out: 3, Weight: make([]float32, 33), Bias: []float32{7, 0, 0}}})
	if err != nil {
		t.Fatal(err)
	}
	p := policy.Policy{Observation: sense.Flags, Network: straightOn}
	play := func() Evaluation {
		// It moves, eats, and hits the wall.
		game, _ := snake.FromBoard(snake.Board{Width: 4, Height: 4, Snake: []snake.Cell{{1, 0}, {0, 0}}, Food: &snake.Cell{3, 0}}, 0)
		match := Match{{Game: game}}
		if err := match.Play(p, 1); err != nil {
			t.Fatal(err)
		}
		return match.Summary(Options{Width: 4, Height: 4})
	}
	if e := play(); e.PredictedQ != nil || e.EarnedReturn != nil {
		t.Error("a policy with no objective has values")
	}
	// The returns are 0 + 5 - 2.5, 10 - 5 and -10, each scaled by 2.
	p.Objective = policy.GameObjective(0.5, 2)
	if e := play(); *e.PredictedQ != 7 || math.Abs(*e.EarnedReturn-2*(2.5+5-10)/3) > 1e-9 {
		t.Errorf("predicted %v and earned %v", *e.PredictedQ, *e.EarnedReturn)
	}
}
