package sense

import "github.com/snakeq/snakeq/engine/snake"

// These turn what is on the board into values. None adds to a float product, which
// arm64 would fuse, so every CPU gives the same bits.

func bit(set bool) (b uint8) {
	if set {
		b = 1
	}
	return b
}

// Reading flagValues is quicker than converting an integer.
var flagValues = [2]float32{0, 1}

func flag(set bool) float32 { return flagValues[bit(set)&1] }

func ratio(a, b int) float32 { return float32(a) / float32(b) }

func abs(n int) int { return max(n, -n) }

// soft maps all whole numbers into (-1, 1), reaching one half at half.
func soft(n, half int) float32 { return ratio(n, abs(n)+half) }

// fromHead is how far spot lies ahead of the head and to its right.
func fromHead(g *snake.Game, spot snake.Spot) (ahead, right int) {
	dx, dy := g.Grid().Offset(g.Head(), spot)
	return relative(g.Heading(), dx, dy)
}

// relative turns an offset on the screen into one ahead and to the right.
func relative(heading snake.Direction, dx, dy int) (ahead, right int) {
	turned := [4]int{snake.Up: -dy, snake.Right: dx, snake.Down: dy, snake.Left: -dx}
	return turned[heading&3], turned[heading.After(snake.TurnRight)]
}

// offset is a cell's place relative to the head.
type offset struct{ ahead, right int }

// onScreen is the inverse of relative.
func onScreen(heading snake.Direction, o offset) (dx, dy int) {
	turned := [4]int{o.ahead, o.right, -o.ahead, -o.right}
	return turned[(snake.Right-heading)&3], turned[(snake.Down-heading)&3]
}

// compass gives the steps to a cell's eight neighbours, clockwise from first.
func compass(grid *snake.Grid, first snake.Direction) [8]snake.Spot {
	front, right := grid.Step(first), grid.Step(first.After(snake.TurnRight))
	return [8]snake.Spot{front, front + right, right, right - front, -front, -front - right, -right, front - right}
}
