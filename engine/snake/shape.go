package snake

import "math/bits"

// Shape is how tidy a set of cells is.
type Shape struct {
	// Runs counts its unbroken stretches along rows and along columns, which is half its perimeter.
	Runs int
	// Euler is the number of its connected regions, less the holes in them.
	Euler int
	// Lone cells have no neighbour in the set, and DeadEnds at most one.
	Lone, DeadEnds int
	// Thin cells are part of no 2x2 square of the set.
	Thin int
}

// Shape measures set, a word of cells at a time.
func (g *Grid) Shape(set Set) (s Shape) {
	last := len(set) - 1
	above := set[last] << g.stride
	for i, here := range set {
		below := set[0] >> g.stride
		if i < last {
			below = set[i+1]
		}
		// Each of these has a cell's bit set if that neighbour of it is in the set.
		left, right := here<<1, here>>1
		twoNeighbours := left&right | above&below | (left|right)&(above|below)
		inSquare := left&(above&(above<<1)|below&(below<<1)) | right&(above&(above>>1)|below&(below>>1))
		rowRuns, shared := bits.OnesCount64(here&^left), here&below

		s.Runs += rowRuns + bits.OnesCount64(here&^above)
		// Each run along a row is a region, until a run shared with the next row joins two or closes a hole.
		s.Euler += rowRuns - bits.OnesCount64(shared&^(shared<<1))
		s.Lone += bits.OnesCount64(here &^ (left | right | above | below))
		s.DeadEnds += bits.OnesCount64(here &^ twoNeighbours)
		s.Thin += bits.OnesCount64(here &^ inSquare)
		above = here
	}
	return s
}
