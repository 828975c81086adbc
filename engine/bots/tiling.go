package bots

import (
	"sync/atomic"

	"github.com/snakeq/snakeq/engine/snake"
)

// A tiling cuts a board into 2x2 blocks, each a one-way ring. Along an odd side the last blocks are 2x3.
// Between two neighbouring blocks is a gate, and opening it joins their rings into one:
//
//	a > b   e > f        a > b > e > f
//	^   v   ^   v        ^           v
//	d < c   h < g        d < c < h < g
//
// So the open gates of any spanning tree of the blocks make a Hamiltonian cycle.
type tiling struct {
	cells  []cell         // by Spot
	blocks [][]snake.Spot // the cells of each
	// gates has one cell of each gate, those of the fixed cycle first.
	gates []snake.Spot
	// fixed is the cycle that runs to and fro along the rows, as Game.Links would give it.
	fixed [4]snake.Set
}

type cell struct {
	block  int
	around snake.Spot // the next cell of its ring
	// For the two cells that lead into a gate (b and h above): where the open gate leads, and the other of the two.
	through, partner snake.Spot
	onFixedGate      bool
}

const noSpot snake.Spot = 0 // it is a wall

var tilings [snake.MaxSide + 1][snake.MaxSide + 1]atomic.Pointer[[2]tiling]

// tilingOf returns the tiling whose rings turn the way that the snake is going.
func tilingOf(g *snake.Game) *tiling {
	known := &tilings[g.Grid().Width][g.Grid().Height]
	if known.Load() == nil {
		known.Store(&[2]tiling{newTiling(g, true), newTiling(g, false)})
	}
	both, neck := known.Load(), g.Head()-g.Grid().Step(g.Heading())
	if head := both[0].cells[g.Head()]; head.around == neck || head.through == neck {
		return &both[1]
	}
	return &both[0]
}

func newTiling(g *snake.Game, clockwise bool) tiling {
	grid := g.Grid()
	right, down := grid.Step(snake.Right), grid.Step(snake.Down)
	t := tiling{cells: make([]cell, grid.Spot(snake.Cell{grid.Width, grid.Height})+1)}
	var spare []snake.Spot
	// addGate takes the two steps of the clockwise rings that the gate would replace.
	addGate := func(b, c, h, e snake.Spot, fixed bool) {
		if !clockwise {
			b, c, h, e = c, b, e, h
		}
		t.cells[b].through, t.cells[b].partner, t.cells[b].onFixedGate = e, h, fixed
		t.cells[h].through, t.cells[h].partner, t.cells[h].onFixedGate = c, b, fixed
		if fixed {
			t.gates = append(t.gates, b)
		} else {
			spare = append(spare, b)
		}
	}
	for y := 0; y+1 < grid.Height; y += 2 {
		for x := 0; x+1 < grid.Width; x += 2 {
			corner := grid.Spot(snake.Cell{x, y})
			t.addBlock(grid, corner, blockSide(x, grid.Width), blockSide(y, grid.Height), clockwise)
			if x > 0 {
				addGate(corner-right, corner-right+down, corner+down, corner, true)
			}
			if y > 0 {
				addGate(corner+right-down, corner-down, corner, corner+right, x+4 > grid.Width)
			}
		}
	}
	t.gates = append(t.gates, spare...)
	for d := range snake.Direction(len(t.fixed)) {
		t.fixed[d] = make(snake.Set, len(g.Free()))
		for spot, c := range t.cells {
			if c.next(c.onFixedGate) == snake.Spot(spot)+grid.Step(d) {
				grid.Add(t.fixed[d], snake.Spot(spot))
			}
		}
	}
	return t
}

func blockSide(start, boardSide int) int {
	if start+3 == boardSide {
		return 3
	}
	return 2
}

func (t *tiling) addBlock(grid *snake.Grid, corner snake.Spot, width, height int, clockwise bool) {
	var ring []snake.Spot
	at := corner
	for side, length := range [...]int{width, height, width, height} {
		for range length - 1 {
			from, to := at, at+grid.Step(snake.Right+snake.Direction(side))
			ring, at = append(ring, from), to
			if !clockwise {
				from, to = to, from
			}
			t.cells[from].block, t.cells[from].around = len(t.blocks), to
		}
	}
	t.blocks = append(t.blocks, ring)
}

func (c *cell) next(gateOpen bool) snake.Spot {
	if gateOpen {
		return c.through
	}
	return c.around
}
