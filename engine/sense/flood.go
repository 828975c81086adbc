package sense

import "github.com/snakeq/snakeq/engine/snake"

// spread adds to set each cell of within that is next to one of its cells, and
// reports whether there was any.
func spread(grid *snake.Grid, set, within snake.Set) bool {
	last := len(set) - 1
	within = within[:len(set)]
	above, here, belowLast := set[last]<<grid.Stride(), set[0], set[0]>>grid.Stride()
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

// fill adds to set each cell of within that is connected to one of its cells.
func fill(grid *snake.Grid, set, within snake.Set) {
	for spread(grid, set, within) {
	}
}
