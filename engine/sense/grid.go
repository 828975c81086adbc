package sense

import (
	"slices"

	"github.com/snakeq/snakeq/engine/snake"
)

// Grid sees only what is on the board, turned so that the snake heads forward:
// the cells around the head (grid_window.go), where things are, and how often
// each small pattern occurs (grid_counts.go). It has no flood and no distance
// through free cells, and measures nothing for a candidate move.
var Grid = &Observation{
	Name: "grid",
	Description: "Only what is on the board: the cells around the head, the offsets of food, tail and walls with their parity, " +
		"and counts of small patterns. Nothing is searched or measured for a move.",
	Values:  slices.Concat(windowNames(), placeNames[:], countNames()),
	observe: observeGrid,
	overlay: overlayGrid,
}

func observeGrid(_ *Sensor, g *snake.Game, dst []float32) {
	observeWindow(g, (*windowValues)(dst))
	dst = dst[len(windowValues{}):]
	observePlaces(g, (*placeValues)(dst))
	observeCounts(g, (*countValues)(dst[len(placeNames):]))
}

var placeNames = [...]string{
	"board.length", "board.fullness", "board.smallness", "board.hunger", "board.starving",
	"food.ahead", "food.right", "food.far_ahead", "food.far_right",
	"tail.ahead", "tail.right", "tail.far_ahead", "tail.far_right",
	"wall.ahead", "wall.right", "wall.behind", "wall.left",
	"parity.food_ahead", "parity.food_right", "parity.tail_ahead", "parity.tail_right",
	"parity.walls_even_even", "parity.walls_odd_even", "parity.walls_even_odd", "parity.walls_odd_odd",
}

type placeValues [len(placeNames)]float32

// observePlaces gives the sizes of things and their offsets from the head, in the order of placeNames.
func observePlaces(g *snake.Game, dst *placeValues) {
	grid, heading := g.Grid(), g.Heading()
	area, longerSide := grid.Area(), max(grid.Width, grid.Height)
	foodAhead, foodRight := fromHead(g, g.Food())
	tailAhead, tailRight := fromHead(g, g.Tail())
	head := grid.Cell(g.Head())
	toWall := [4]int{snake.Up: head[1], snake.Right: grid.Width - 1 - head[0], snake.Down: grid.Height - 1 - head[1], snake.Left: head[0]}
	ahead, right, behind, left := toWall[heading&3], toWall[(heading+1)&3], toWall[(heading+2)&3], toWall[(heading+3)&3]
	walls := parity(ahead, right)

	*dst = placeValues{
		ratio(g.Length(), area), ratio(8, 8+area-g.Length()), ratio(2*snake.MinSide, grid.Width+grid.Height),
		soft(g.Hunger(), grid.Width+grid.Height), soft(g.Hunger(), area),
		soft(foodAhead, 2), soft(foodRight, 2), ratio(foodAhead, longerSide), ratio(foodRight, longerSide),
		soft(tailAhead, 2), soft(tailRight, 2), ratio(tailAhead, longerSide), ratio(tailRight, longerSide),
		ratio(ahead, longerSide), ratio(right, longerSide), ratio(behind, longerSide), ratio(left, longerSide),
		float32(foodAhead & 1), float32(foodRight & 1), float32(tailAhead & 1), float32(tailRight & 1),
		flag(walls == 0), flag(walls == 1), flag(walls == 2), flag(walls == 3),
	}
}

func overlayGrid(_ *Sensor, g *snake.Game, overlay *Overlay) {
	grid := g.Grid()
	head := grid.Cell(g.Head())
	for y := max(-1, head[1]-windowReach); y <= min(grid.Height, head[1]+windowReach); y++ {
		for x := max(-1, head[0]-windowReach); x <= min(grid.Width, head[0]+windowReach); x++ {
			if c := (snake.Cell{x, y}); c != head {
				overlay.Window = append(overlay.Window, c)
			}
		}
	}
	overlay.Offsets = []snake.Cell{grid.Cell(g.Food()), grid.Cell(g.Tail())}
}
