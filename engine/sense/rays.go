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

// rayLength counts the steps from the head to the first wall or body cell.
func rayLength(g *snake.Game, step snake.Spot) int {
	length := 1
	for spot := g.Head() + step; g.IsFree(spot); spot += step {
		length++
	}
	return length
}

func overlayRays(_ *Sensor, g *snake.Game, overlay *Overlay) {
	overlay.FoodSides = foodSides(g)
	for _, step := range compass(g.Grid(), snake.Up) {
		ray := make([]snake.Cell, rayLength(g, step))
		for i := range ray {
			ray[i] = g.Grid().Cell(g.Head() + snake.Spot(i+1)*step)
		}
		overlay.Rays = append(overlay.Rays, ray)
	}
}
