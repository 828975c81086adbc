package sense

import (
	"slices"

	"github.com/snakeq/snakeq/engine/snake"
)

// Rays sees how far the nearest obstacle is in eight directions.
var Rays = &Observation{
	Name: "rays",
	Values: slices.Concat(
		[]string{"ray_n", "ray_ne", "ray_e", "ray_se", "ray_s", "ray_sw", "ray_w", "ray_nw"},
		bearingNames,
		[]string{"length"},
	),
	observe: observeRays,
	overlay: overlayRays,
}

func observeRays(_ *Sensor, g *snake.Game, dst []float32) {
	grid := g.Grid()
	longerSide := max(grid.Width, grid.Height)
	for i, step := range compass(grid, snake.Up) {
		dst[i] = ratio(rayLength(g, step), longerSide)
	}
	*(*[8]float32)(dst[8:]) = bearings(g)
	dst[16] = ratio(g.Length(), grid.Area())
}

// compass gives the steps to a cell's eight neighbours, clockwise from first.
func compass(grid *snake.Grid, first snake.Direction) [8]snake.Spot {
	front, right := grid.Step(first), grid.Step(first.After(snake.TurnRight))
	return [8]snake.Spot{front, front + right, right, right - front, -front, -front - right, -right, front - right}
}

// rayLength counts the steps from the head to the first wall or body cell.
func rayLength(g *snake.Game, step snake.Spot) int {
	length := 1
	for spot := g.Head() + step; g.IsFree(spot); spot += step {
		length++
	}
	return length
}
