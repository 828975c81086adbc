package sense

import "github.com/snakeq/snakeq/engine/snake"

// Flags is the observation of the common tutorial: eleven yes-or-no values.
var Flags = &Observation{
	Name:    "flags",
	Values:  append([]string{"danger_straight", "danger_right", "danger_left"}, bearingNames...),
	observe: observeFlags,
	overlay: overlayFlags,
}

var bearingNames = []string{
	"heading_left", "heading_right", "heading_up", "heading_down",
	"food_left", "food_right", "food_above", "food_below",
}

func observeFlags(_ *Sensor, g *snake.Game, dst []float32) {
	for a := range snake.Action(snake.Actions) {
		dst[a] = flag(!g.IsFree(g.Next(a)))
	}
	*(*[8]float32)(dst[snake.Actions:]) = bearings(g)
}

// bearings gives the heading and the side on which the food lies.
func bearings(g *snake.Game) [8]float32 {
	head, food, heading := g.Grid().Cell(g.Head()), g.Grid().Cell(g.Food()), g.Heading()
	return [8]float32{
		flag(heading == snake.Left), flag(heading == snake.Right), flag(heading == snake.Up), flag(heading == snake.Down),
		flag(food[0] < head[0]), flag(food[0] > head[0]), flag(food[1] < head[1]), flag(food[1] > head[1]),
	}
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
