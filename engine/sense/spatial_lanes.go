package sense

import (
	"math/bits"

	"github.com/snakeq/snakeq/engine/snake"
)

// lanes counts the body's links that keep to the left and to the right, were each
// pair of rows and each pair of columns a two-lane road. A snake that keeps to
// one side can hardly trap itself, as the best hand-written solvers know: these
// counts hand the network that idea.
type lanes struct{ left, right int }

func countLanes(g *snake.Game) (l lanes) {
	up, right, down, left := g.Links(snake.Up), g.Links(snake.Right), g.Links(snake.Down), g.Links(snake.Left)
	for i, cells := range layoutOf(g).byParity {
		oddColumn, oddRow := cells[parity(1, 0)]|cells[parity(1, 1)], cells[parity(0, 1)]|cells[parity(1, 1)]
		l.right += bits.OnesCount64(up[i]&oddColumn | right[i]&oddRow | down[i]&^oddColumn | left[i]&^oddRow)
	}
	l.left = g.Length() - 1 - l.right
	return l
}

// balance runs from near -1, when the whole body keeps left, to near 1.
func (l lanes) balance(g *snake.Game) float32 { return ratio(l.right-l.left, g.Length()) }

// laneOf is 1 if a step from c in direction d keeps to the right, and -1 if to the left.
func laneOf(c snake.Cell, d snake.Direction) int {
	_, right := inBlock(c, d)
	return right
}

// inBlock is c's offset from the centre of its 2x2 block, doubled, for a snake that heads in direction d.
func inBlock(c snake.Cell, d snake.Direction) (front, right int) {
	return relative(d, c[0]&1*2-1, c[1]&1*2-1)
}
