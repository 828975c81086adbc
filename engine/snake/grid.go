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
	places []place // by Spot
	words  int     // in a Set
	stride uint    // bits from one row of a Set's word to the next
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

// IsWall reports whether s lies off the board.
func (g *Grid) IsWall(s Spot) bool { return g.places[s].bit == 0 }

// Set holds cells as bits, which lets a flood advance 64 cells at a time.
// Rows are dealt out to the words like cards, with a clear bit between rows
// that share a word. So a cell's neighbours above and below have the same bit
// in the adjacent words, and a 20x20 board takes seven words.
type Set []uint64

// Count is the number of cells in the set.
func (s Set) Count() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

// Has reports whether set holds s.
func (g *Grid) Has(set Set, s Spot) bool { return set[g.places[s].word]&g.places[s].bit != 0 }

// Add puts s into set. Adding a wall does nothing.
func (g *Grid) Add(set Set, s Spot) { set[g.places[s].word] |= g.places[s].bit }

// Remove takes s out of set.
func (g *Grid) Remove(set Set, s Spot) { set[g.places[s].word] &^= g.places[s].bit }

// Spread adds to set each cell of within that is next to one of its cells, and
// reports whether there was any.
func (g *Grid) Spread(set, within Set) bool {
	last := len(set) - 1
	within = within[:len(set)]
	above, here, belowLast := set[last]<<g.stride, set[0], set[0]>>g.stride
	var added uint64
	for i := range last {
		below := set[i+1]
		fresh := (here<<1 | here>>1 | above | below) & within[i] &^ here
		set[i] = here | fresh
		added |= fresh
		above, here = here, below
	}
	fresh := (here<<1 | here>>1 | above | belowLast) & within[last] &^ here
	set[last] = here | fresh
	return added|fresh != 0
}

// Euler is the number of connected regions of set, less the holes in them.
func (g *Grid) Euler(set Set) (euler int) {
	for i, here := range set {
		below := set[0] >> g.stride
		if i+1 < len(set) {
			below = set[i+1]
		}
		// Cells, less the joins between them, plus 2x2 blocks: the runs along
		// a row, less the runs that it shares with the row below.
		shared := here & below
		euler += bits.OnesCount64(here&^(here>>1)) - bits.OnesCount64(shared&^(shared>>1))
	}
	return euler
}

// Cells lists the cells of set in reading order.
func (g *Grid) Cells(set Set) []Cell {
	cells := make([]Cell, 0, set.Count())
	for spot := range Spot(len(g.places)) {
		if g.Has(set, spot) {
			cells = append(cells, g.Cell(spot))
		}
	}
	return cells
}

// nth returns the cell of set that has n others before it in bit order.
func (g *Grid) nth(set Set, n int) Spot {
	i := 0
	for ; n >= bits.OnesCount64(set[i]); i++ {
		n -= bits.OnesCount64(set[i])
	}
	word := set[i]
	for range n {
		word &= word - 1
	}
	bit := uint(bits.TrailingZeros64(word))
	return g.Spot(Cell{int(bit % g.stride), int(bit/g.stride)*g.words + i})
}
