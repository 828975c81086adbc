package sense

import (
	"slices"

	"github.com/snakeq/snakeq/engine/snake"
)

// Rays sees how far the nearest obstacle is in eight directions.
var Rays = &Observation{
	Name:        "rays",
	Description: "The distance to the first obstacle in eight directions, the heading, the side on which the food lies, and the length.",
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
	for i, length := range rayLengths(g) {
		dst[i] = ratio(int(length), longerSide)
	}
	putBearings(g, (*[8]float32)(dst[8:]))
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

// rayLengths measures all eight rays, clockwise from north. A walk along each mispredicts
// a branch at its end, so for a short snake it is quicker to place each segment on its ray.
func rayLengths(g *snake.Game) (lengths [8]uint8) {
	const short = 64
	grid, head := g.Grid(), g.Grid().Cell(g.Head())
	if g.Length() > short {
		for i, step := range compass(grid, snake.Up) {
			lengths[i] = uint8(rayLength(g, step))
		}
		return lengths
	}
	n, e, s, w := uint8(head[1]+1), uint8(grid.Width-head[0]), uint8(grid.Height-head[1]), uint8(head[0]+1)
	lengths = [8]uint8{n, min(n, e), e, min(s, e), s, min(s, w), w, min(n, w)}
	for i := 1; i < g.Length(); i++ {
		cell := grid.Cell(g.Segment(i))
		at := onRay[(cell[1]-head[1])&127][(cell[0]-head[0])&127]
		lengths[at.ray&7] = min(lengths[at.ray&7], at.steps)
	}
	return lengths
}

// onRay locates a cell by its dy and dx from the head, modulo 128. A cell that is on no ray is
// too far away to count, and such cells are dealt over the rays so that they do not queue for one.
var onRay = func() (table [128][128]struct{ ray, steps uint8 }) {
	for dy := range table {
		for dx := range table[dy] {
			table[dy][dx].ray, table[dy][dx].steps = uint8(dx+3*dy), 255
		}
	}
	for ray, step := range [8][2]int{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}} {
		for steps := 1; steps < snake.MaxSide; steps++ {
			at := &table[steps*step[1]&127][steps*step[0]&127]
			at.ray, at.steps = uint8(ray), uint8(steps)
		}
	}
	return table
}()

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
