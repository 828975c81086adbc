package snake

import "math/bits"

// Set holds cells as bits, so that one operation covers up to 64 of them.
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

// Stride is the number of bits from one row of a Set's word to the next.
func (g *Grid) Stride() uint { return g.stride }

// Row returns row y of set, with column x at bit x.
func (g *Grid) Row(set Set, y int) uint64 {
	first := &g.places[g.Spot(Cell{0, y})]
	return set[first.word] >> (bits.TrailingZeros64(first.bit) & 63) & (1<<g.Width - 1)
}

// Beside returns the cells of set that lie above and below those of its word i, at their bits.
func (g *Grid) Beside(set Set, i int) (above, below uint64) {
	last := len(set) - 1
	above, below = set[last]<<g.stride, set[0]>>g.stride
	if i > 0 {
		above = set[i-1]
	}
	if i < last {
		below = set[i+1]
	}
	return above, below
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

// Bit says where a Set holds s.
func (g *Grid) Bit(s Spot) (word int, bit uint64) { return int(g.places[s].word), g.places[s].bit }

// First is the cell at the lowest bit of word, taken as word i of a Set.
func (g *Grid) First(i int, word uint64) Spot {
	return g.atBit[bits.TrailingZeros64(word)&63] + Spot(i)*g.steps[Down]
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
	return g.First(i, word)
}
