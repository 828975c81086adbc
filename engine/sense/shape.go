package sense

import (
	"math/bits"

	"github.com/snakeq/snakeq/engine/snake"
)

// shape is how tidy a set of cells is.
type shape struct {
	// runs counts its unbroken lines along rows and along columns, which is half its perimeter.
	runs int
	// euler is the number of its connected regions, less the holes in them.
	euler int
	// lone cells have no neighbour in the set, and deadEnds at most one.
	lone, deadEnds int
	// thin cells are part of no 2x2 square of the set.
	thin int
}

// shapeOf measures set, a word of cells at a time.
func shapeOf(grid *snake.Grid, set snake.Set) (s shape) {
	for i, here := range set {
		above, below := grid.Beside(set, i)
		s.add(above, here, below)
	}
	return s
}

// shapeInWindow measures the cells of a window. What it says of the window's edge is wrong,
// but taking a cell beside the head changes it just as it changes the whole board's shape.
func shapeInWindow(cells uint64) (s shape) {
	s.add(cells<<windowRow, cells, cells>>windowRow)
	return s
}

// add counts the cells of the word here.
func (s *shape) add(above, here, below uint64) {
	// Each of these has a cell's bit set if that neighbour of it is in the set.
	left, right := here<<1, here>>1
	twoNeighbours := left&right | above&below | (left|right)&(above|below)
	inSquare := left&(above&(above<<1)|below&(below<<1)) | right&(above&(above>>1)|below&(below>>1))
	rowRuns, shared := bits.OnesCount64(here&^left), here&below

	s.runs += rowRuns + bits.OnesCount64(here&^above)
	// Each run along a row is a region, until a run shared with the next row joins two or closes a hole.
	s.euler += rowRuns - bits.OnesCount64(shared&^(shared<<1))
	s.lone += bits.OnesCount64(here &^ (left | right | above | below))
	s.deadEnds += bits.OnesCount64(here &^ twoNeighbours)
	s.thin += bits.OnesCount64(here &^ inSquare)
}

// regions counts the regions of set, the free cells or all but one beside the head, without
// a flood. The only hole that there can be is a snake that touches no wall.
func (s shape) regions(g *snake.Game, set snake.Set) int {
	for i, rim := range layoutOf(g).rim {
		if rim&^set[i] != 0 {
			return s.euler
		}
	}
	return s.euler + 1
}
