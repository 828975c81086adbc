package sense

import "github.com/snakeq/snakeq/engine/snake"

// Overlay is what an observation senses, as cells to draw. A wall is a cell
// one step off the board.
type Overlay struct {
	// Danger holds the blocked cells among the three that the head could enter.
	Danger []snake.Cell `json:"danger"`
	// Rays holds each ray's cells, from the head's neighbour to the obstacle.
	Rays [][]snake.Cell `json:"rays,omitempty"`
	// Regions holds each area of free cells that the head could enter.
	Regions [][]snake.Cell `json:"regions,omitempty"`
	// Window holds the cells whose content is read one by one.
	Window []snake.Cell `json:"window,omitempty"`
	// FoodSides holds the directions in which the food is said to lie.
	FoodSides []snake.Direction `json:"food_sides,omitempty"`
	// Offsets holds the cells whose offset from the head is given: the food, then the tail.
	Offsets []snake.Cell `json:"offsets,omitempty"`
}

// Overlay shows what o senses on g's board.
func (s *Sensor) Overlay(o *Observation, g *snake.Game) Overlay {
	overlay := Overlay{Danger: []snake.Cell{}}
	for a := range snake.Action(snake.Actions) {
		if spot := g.Next(a); !g.IsFree(spot) {
			overlay.Danger = append(overlay.Danger, g.Grid().Cell(spot))
		}
	}
	if o.overlay != nil {
		o.overlay(s, g, &overlay)
	}
	return overlay
}
