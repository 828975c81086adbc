package envs

import (
	"github.com/snakeq/snakeq/engine/sense"
	"github.com/snakeq/snakeq/engine/snake"
)

// Planes is the observation that shows the whole board. It is no sense.Observation, since its size
// follows the board's and no policy of ours reads it.
const Planes = "planes"

const (
	snakePlane = iota // 1 in every cell of the snake
	headPlane
	foodPlane
	agePlane // 1 at the head, falling to 1/length at the tail
	planeCount
)

// Observations lists the names that a Setup may give.
func Observations() []string { return append(sense.Names(), Planes) }

// observer writes the states of one batch.
type observer struct {
	observation *sense.Observation // nil for planes
	shape       []int
	size        int // the product of shape
	sensor      sense.Sensor
}

func newObserver(setup Setup) *observer {
	if o, ok := sense.ByName(setup.Observation); ok {
		return &observer{observation: o, shape: []int{o.Width()}, size: o.Width()}
	}
	return &observer{shape: []int{planeCount, setup.Height, setup.Width}, size: planeCount * setup.Height * setup.Width}
}

func (o *observer) observe(game *snake.Game, state []float32) {
	if o.observation != nil {
		o.sensor.Observe(o.observation, game, state)
		return
	}
	clear(state)
	grid, length := game.Grid(), game.Length()
	set := func(plane int, spot snake.Spot, value float32) {
		cell := grid.Cell(spot)
		state[(plane*grid.Height+cell[1])*grid.Width+cell[0]] = value
	}
	for i := range length {
		set(snakePlane, game.Segment(i), 1)
		set(agePlane, game.Segment(i), float32(length-i)/float32(length))
	}
	set(headPlane, game.Head(), 1)
	if game.Outcome() != snake.Won {
		set(foodPlane, game.Food(), 1)
	}
}
