package sense

import (
	"sync/atomic"

	"github.com/snakeq/snakeq/engine/snake"
)

// layout holds the fixed sets of cells of one board size.
type layout struct {
	rim      snake.Set   // the cells next to a wall
	byParity [][4]uint64 // for each word of a set, its cells of each parity
}

var layouts [snake.MaxSide + 1][snake.MaxSide + 1]atomic.Pointer[layout]

func layoutOf(g *snake.Game) *layout {
	grid := g.Grid()
	known := &layouts[grid.Width][grid.Height]
	if l := known.Load(); l != nil {
		return l
	}
	l := &layout{rim: make(snake.Set, len(g.Free())), byParity: make([][4]uint64, len(g.Free()))}
	for y := range grid.Height {
		for x := range grid.Width {
			spot := grid.Spot(snake.Cell{x, y})
			word, bit := grid.Bit(spot)
			l.byParity[word][parity(x, y)] |= bit
			if x == 0 || y == 0 || x == grid.Width-1 || y == grid.Height-1 {
				grid.Add(l.rim, spot)
			}
		}
	}
	known.Store(l)
	return l
}

// parity sorts pairs into four classes: bit 0 is set if a is odd, and bit 1 if b is.
func parity(a, b int) int { return a&1 | b&1<<1 }
