package snake

import "math/bits"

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

// HasRim reports whether set holds every cell that is next to a wall.
func (g *Grid) HasRim(set Set) bool {
	for i, word := range g.rim {
		if word&^set[i] != 0 {
			return false
		}
	}
	return true
}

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

// Fill adds to set each cell of within that is connected to one of its cells.
func (g *Grid) Fill(set, within Set) {
	for g.Spread(set, within) {
	}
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
