package snake

import (
	"math/bits"
	"sync"
)

// The shortest and the longest side of a board.
const (
	MinSide = 4
	MaxSide = 64
)

// Cell is [x, y], with the origin at the top left and y down.
type Cell [2]int

// Spot numbers the cells of a board and of the wall around it row by row, so
// that a move is an addition and needs no bounds check.
type Spot int32

// Grid is the geometry of one board size. It never changes, so games share it.
type Grid struct {
	Width, Height int

	steps  [4]Spot
	places []place  // by Spot
	atBit  [64]Spot // the cells of a Set's first word
	words  int      // in a Set
	stride uint     // bits from one row of a Set's word to the next
	all    Set
}

// place locates a spot on the board and in a Set. A wall has no bit.
type place struct {
	bit  uint64
	word int32
	x, y int16
}

var grids sync.Map // Cell{width, height} -> *Grid

func gridOf(width, height int) *Grid {
	if known, ok := grids.Load(Cell{width, height}); ok {
		return known.(*Grid)
	}
	row := Spot(width + 2)
	rowsPerWord := 65 / (width + 1) // the last row needs no gap after it
	g := &Grid{
		Width: width, Height: height,
		steps:  [4]Spot{Up: -row, Right: 1, Down: row, Left: -1},
		places: make([]place, (width+2)*(height+2)),
		words:  (height + rowsPerWord - 1) / rowsPerWord,
		stride: uint(width + 1),
	}
	g.all = make(Set, g.words)
	for spot := range g.places {
		x, y := spot%int(row)-1, spot/int(row)-1
		p := place{x: int16(x), y: int16(y)}
		if g.contains(Cell{x, y}) {
			p.word, p.bit = int32(y%g.words), 1<<(y/g.words*(width+1)+x)
			g.all[p.word] |= p.bit
			g.atBit[bits.TrailingZeros64(p.bit)] = Spot(spot) - Spot(p.word)*row
		}
		g.places[spot] = p
	}
	grids.Store(Cell{width, height}, g)
	return g
}

func (g *Grid) contains(c Cell) bool {
	return c[0] >= 0 && c[0] < g.Width && c[1] >= 0 && c[1] < g.Height
}

// Area is the number of cells.
func (g *Grid) Area() int { return g.Width * g.Height }

// Step is what a move in direction d adds to a Spot.
func (g *Grid) Step(d Direction) Spot { return g.steps[d&3] }

// Spot numbers a cell.
func (g *Grid) Spot(c Cell) Spot { return Spot((c[1]+1)*(g.Width+2) + c[0] + 1) }

// Cell locates a spot.
func (g *Grid) Cell(s Spot) Cell { return Cell{int(g.places[s].x), int(g.places[s].y)} }

// Offset is how far to the right and down one must go between two spots.
func (g *Grid) Offset(from, to Spot) (dx, dy int) {
	return int(g.places[to].x - g.places[from].x), int(g.places[to].y - g.places[from].y)
}

// IsWall reports whether s lies off the board.
func (g *Grid) IsWall(s Spot) bool { return g.places[s].bit == 0 }
