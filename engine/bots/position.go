package bots

import "github.com/snakeq/snakeq/engine/snake"

// position is a game on its tiling. The body holds the gates that it passed open or shut, and the rest are
// undecided. While some spanning tree agrees with the body, the snake lies along a Hamiltonian cycle, and
// the next cell of that cycle is free: it cannot die.
type position struct {
	*snake.Game
	*tiling
}

func positionOf(g *snake.Game) position { return position{g, tilingOf(g)} }

type gateState uint8

const (
	undecided gateState = iota
	open
	shut
)

// leftFor is the cell that the head went to from spot, or noSpot unless the body still shows it after
// that many more moves.
func (p position) leftFor(spot snake.Spot, moves int) snake.Spot {
	if !p.holds(spot, moves) || spot == p.Head() {
		return noSpot
	}
	return p.Segment(p.SegmentAt(spot) - 1)
}

// holds reports whether the present body is still on a cell after that many moves.
func (p position) holds(spot snake.Spot, moves int) bool {
	return !p.IsFree(spot) && p.SegmentAt(spot)+moves < p.Length()
}

// gate is the state, after that many moves, of the gate that spot leads into. Where there is none it is shut.
func (p position) gate(spot snake.Spot, moves int) gateState {
	partner := p.cells[spot].partner
	if partner == noSpot {
		return shut
	}
	for _, side := range [...]snake.Spot{spot, partner} {
		switch p.leftFor(side, moves) {
		case p.cells[side].through:
			return open
		case p.cells[side].around:
			return shut
		}
	}
	return undecided
}

// spanningTree finds, by Kruskal's algorithm, the tree that agrees with the body and is most like the fixed
// cycle's. It returns whether the head's gate is open in that tree, and whether there is such a tree.
func (p position) spanningTree() (headGateOpen, ok bool) {
	for i := 1; i < p.Length(); i++ {
		spot := p.Segment(i)
		if p.Segment(i-1) != p.cells[spot].next(p.gate(p.cells[spot].partner, 0) == open) {
			return false, false
		}
	}
	parents := make([]int, len(p.blocks))
	for block := range parents {
		parents[block] = block
	}
	root := func(block int) int {
		for parents[block] != block {
			parents[block] = parents[parents[block]]
			block = parents[block]
		}
		return block
	}
	pieces := len(p.blocks)
	for _, state := range [...]gateState{open, undecided} {
		for _, spot := range p.gates {
			if p.gate(spot, 0) != state {
				continue
			}
			partner := p.cells[spot].partner
			if a, b := root(p.cells[spot].block), root(p.cells[partner].block); a != b {
				parents[a] = b
				pieces--
				headGateOpen = headGateOpen || spot == p.Head() || partner == p.Head()
			} else if state == open {
				return false, false
			}
		}
	}
	return headGateOpen, pieces == 1
}
