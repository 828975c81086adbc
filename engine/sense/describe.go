package sense

import (
	"fmt"

	"github.com/snakeq/snakeq/engine/snake"
)

// Move says what one action would do on a board. It is for people: no policy
// reads it.
type Move struct {
	Action    snake.Action    `json:"action"`
	Direction snake.Direction `json:"direction"`
	// Cell is where the head would go: off the board if that is a wall.
	Cell       snake.Cell `json:"cell"`
	Fatal      bool       `json:"fatal"`
	Eats       bool       `json:"eats"`
	NearerFood bool       `json:"nearer_food"`
	// RegionSize counts the free cells that can be reached from Cell, itself included.
	RegionSize  int    `json:"region_size"`
	Description string `json:"description"`
}

// Describe says what each action would do, in the order of the actions.
func (s *Sensor) Describe(g *snake.Game) (moves [snake.Actions]Move) {
	for a, w := range s.survey(g) {
		action := snake.Action(a)
		move := Move{
			Action:     action,
			Direction:  g.Heading().After(action),
			Cell:       g.Grid().Cell(w.spot),
			Fatal:      !w.open,
			Eats:       w.open && w.spot == g.Food(),
			NearerFood: w.open && w.nearerFood(g),
			RegionSize: w.size,
		}
		move.Description = inWords(g, &w, move)
		moves[a] = move
	}
	return moves
}

func inWords(g *snake.Game, w *way, move Move) string {
	free := g.Grid().Area() - g.Length()
	var words string
	switch {
	case g.Grid().IsWall(w.spot):
		return "would crash into the wall"
	case move.Fatal:
		return "would crash into the body"
	case move.Eats && free == 1:
		return "eats the last food and wins"
	case move.Eats:
		words = "eats the food"
	case move.NearerFood:
		words = "moves toward the food"
	default:
		words = "moves away from the food"
	}
	if 2*w.size > free {
		return words
	}
	unit := "cells"
	if w.size == 1 {
		unit = "cell"
	}
	words += fmt.Sprintf(" and enters a pocket of %d %s", w.size, unit)
	if w.tailStaysJoined(g) {
		words += " that leads to the tail"
	}
	return words
}
