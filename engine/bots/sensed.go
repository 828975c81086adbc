package bots

import (
	"slices"
	"sync"

	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/sense"
	"github.com/snakeq/snakeq/engine/snake"
)

var greedy = &Bot{
	Name:        Prefix + "greedy",
	Description: "Hand-written: takes the shortest way through free cells to the food, or any free cell if there is none. It never looks further ahead.",
	act:         byWeights(map[string]float32{"blocked": -100, "food_shortest": 1}),
}

// lanes is the control for the spatial preset: what the same inputs give with no learning at all.
var lanes = &Bot{
	Name: Prefix + "lanes",
	Description: "Hand-written: four guessed weights on the spatial sensors, with no learning. " +
		"Each move is worth -100 blocked + 10 tail_joined_after + 5 same_lane + food_shortest.",
	act: byWeights(map[string]float32{"blocked": -100, "tail_joined_after": 10, "same_lane": 5, "food_shortest": 1}),
}

type senses struct {
	sensor sense.Sensor
	values []float32
}

var spareSenses = sync.Pool{New: func() any { return &senses{values: make([]float32, sense.Spatial.Width())} }}

// byWeights plays the move with the highest weighted sum of its own values in the spatial observation.
func byWeights(weights map[string]float32) func(*snake.Game) snake.Action {
	type term struct {
		action snake.Action
		value  int
		weight float32
	}
	var terms []term
	for a := range snake.Action(snake.Actions) {
		for name, weight := range weights {
			terms = append(terms, term{a, slices.Index(sense.Spatial.Values, a.String()+"."+name), weight})
		}
	}
	slices.SortFunc(terms, func(a, b term) int { return a.value - b.value }) // the order of a sum decides its rounding
	return func(g *snake.Game) snake.Action {
		s := spareSenses.Get().(*senses)
		defer spareSenses.Put(s)
		s.sensor.Observe(sense.Spatial, g, s.values)
		var worth [snake.Actions]float32
		for _, t := range terms {
			worth[t.action] += float32(t.weight * s.values[t.value]) // the conversion stops arm64 from fusing
		}
		return policy.Argmax(worth[:])
	}
}
