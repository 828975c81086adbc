package sense

import "github.com/snakeq/snakeq/engine/snake"

// A window is the 7x7 cells around the head as the bits of one word, with a byte for each row on the screen.
const (
	windowReach = 3
	windowSide  = 2*windowReach + 1
	windowRow   = 8
)

// windowBit is the bit of the cell at that offset from the head.
func windowBit(dx, dy int) int { return (dy+windowReach)*windowRow + dx + windowReach }

// windowOf returns the window's free cells, and those that are not wall.
func windowOf(g *snake.Game) (free, onBoard uint64) {
	grid := g.Grid()
	head := grid.Cell(g.Head())
	columns := around(1<<grid.Width-1, head[0])
	for y := max(0, head[1]-windowReach); y <= min(grid.Height-1, head[1]+windowReach); y++ {
		first := windowBit(-windowReach, y-head[1]) & 63
		free |= around(grid.Row(g.Free(), y), head[0]) << first
		onBoard |= columns << first
	}
	return free, onBoard
}

// around cuts the window's columns out of a row.
func around(row uint64, x int) uint64 {
	return row << (max(0, windowReach-x) & 63) >> (max(0, x-windowReach) & 63) & (1<<windowSide - 1)
}
