package sense

import (
	"math/bits"

	"github.com/snakeq/snakeq/engine/snake"
)

// wave is a breadth-first search that advances a word of cells at a time.
type wave struct {
	reached, within snake.Set
	stride          uint
	// The words from first to last are those that the next step can reach.
	first, last int
}

// newWave starts at origin, the one cell of reached.
func newWave(grid *snake.Grid, reached, within snake.Set, origin snake.Spot) wave {
	w := wave{reached: reached, within: within, stride: grid.Stride(), last: len(reached) - 1}
	if len(reached) == grid.Height { // each word is one row, so the wave moves a word a step
		row, _ := grid.Bit(origin)
		w.first, w.last = max(0, row-1), min(w.last, row+1)
	}
	return w
}

// advance takes that many steps.
func (w *wave) advance(steps int) {
	for range steps {
		set := w.reached[w.first : w.last+1]
		within, last := w.within[w.first:][:len(set)], len(set)-1
		above, here, belowLast := set[last]<<w.stride, set[0], set[0]>>w.stride
		for i, below := range set[1:] {
			set[i] = here | (here<<1|here>>1|above|below)&within[i]
			above, here = here, below
		}
		set[last] = here | (here<<1|here>>1|above|belowLast)&within[last]
		w.first = max(0, w.first-int(bit(set[0] != 0)))
		w.last = min(len(w.reached)-1, w.last+int(bit(set[last] != 0)))
	}
}

// fill adds to set each cell of within that is connected to start, one of its cells.
// It takes whole runs along a row at once, and visits only the words beside one that grew.
func fill(grid *snake.Grid, set, within snake.Set, start snake.Spot) {
	last := len(set) - 1
	first, _ := grid.Bit(start)
	for pending := 1<<first | wordsBeside(1<<first, last); pending != 0; {
		i := bits.TrailingZeros64(pending)
		pending &= pending - 1
		here := set[i]
		above, below := grid.Beside(set, i)
		if fresh := (here<<1 | here>>1 | above | below) & within[i] &^ here; fresh != 0 {
			set[i] = here | runsThrough(fresh, within[i])
			pending |= wordsBeside(1<<(i&63), last)
		}
	}
}

// wordsBeside takes a bit for each of some words of a set, and gives those of the words that hold the rows above and below.
func wordsBeside(words uint64, last int) uint64 {
	last &= 63
	return (words<<1 | words>>1 | words>>last | words<<last) & (2<<last - 1)
}

// runsThrough returns the runs of set bits in word that hold any of seeds.
func runsThrough(seeds, word uint64) uint64 {
	// A carry runs up to the end of a run, and doubling strides go down to its start.
	seeds |= word &^ (word + seeds)
	seeds |= word & (seeds >> 1)
	word &= word >> 1
	seeds |= word & (seeds >> 2)
	word &= word >> 2
	seeds |= word & (seeds >> 4)
	word &= word >> 4
	seeds |= word & (seeds >> 8)
	word &= word >> 8
	seeds |= word & (seeds >> 16)
	word &= word >> 16
	return seeds | word&(seeds>>32)
}
