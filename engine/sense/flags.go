package sense

import "github.com/snakeq/snakeq/engine/snake"

// Flags is the observation of the common tutorial: eleven yes-or-no values.
var Flags = &Observation{
	Name:        "flags",
	Description: "Eleven yes-or-no values: whether each next cell is fatal, the heading, and the side on which the food lies.",
	Values:      append([]string{"danger_straight", "danger_right", "danger_left"}, bearingNames...),
	observe:     observeFlags,
	overlay:     overlayFlags,
}

var bearingNames = []string{
	"heading_left", "heading_right", "heading_up", "heading_down",
	"food_left", "food_right", "food_above", "food_below",
}

func observeFlags(_ *Sensor, g *snake.Game, dst []float32) {
	grid, free, head, heading := g.Grid(), g.Free(), g.Head(), g.Heading()
	ahead, right := grid.Step(heading), grid.Step(heading.After(snake.TurnRight))
	dst[snake.Straight] = flag(!grid.Has(free, head+ahead))
	dst[snake.TurnRight] = flag(!grid.Has(free, head+right))
	dst[snake.TurnLeft] = flag(!grid.Has(free, head-right))
	putBearings(g, (*[8]float32)(dst[snake.Actions:]))
}

var headingFlags = [4][4]float32{snake.Left: {0: 1}, snake.Right: {1: 1}, snake.Up: {2: 1}, snake.Down: {3: 1}}

// putBearings gives the heading and the side on which the food lies.
func putBearings(g *snake.Game, dst *[8]float32) {
	*(*[4]float32)(dst[:]) = headingFlags[g.Heading()&3]
	dx, dy := g.Grid().Offset(g.Head(), g.Food())
	dst[4], dst[5], dst[6], dst[7] = flag(dx < 0), flag(dx > 0), flag(dy < 0), flag(dy > 0)
}

func overlayFlags(_ *Sensor, g *snake.Game, overlay *Overlay) {
	overlay.FoodSides = foodSides(g)
	for a := range snake.Action(snake.Actions) {
		overlay.Window = append(overlay.Window, g.Grid().Cell(g.Next(a)))
	}
}

func foodSides(g *snake.Game) (sides []snake.Direction) {
	dx, dy := g.Grid().Offset(g.Head(), g.Food())
	for d := snake.Up; d <= snake.Left; d++ {
		if ahead, _ := relative(d, dx, dy); ahead > 0 {
			sides = append(sides, d)
		}
	}
	return sides
}
