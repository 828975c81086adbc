package sense

import (
	"fmt"
	"math/bits"

	"github.com/snakeq/snakeq/engine/snake"
)

// The whole window shows what is blocked, and an inner one the body's details and
// the food. The head's own cell is left out.
const (
	innerReach = 2
	innerSide  = 2*innerReach + 1

	windowCells, innerCells = windowSide*windowSide - 1, innerSide*innerSide - 1
)

// Where each plane of values begins.
const (
	agePlane = windowCells + iota*innerCells
	linkAheadPlane
	linkRightPlane
	foodPlane
	windowWidth
)

type windowValues [windowWidth]float32

// offsetsWithin lists a window's cells as they are read with the snake heading up the page.
func offsetsWithin(reach int) (offsets []offset) {
	for ahead := reach; ahead >= -reach; ahead-- {
		for right := -reach; right <= reach; right++ {
			if ahead != 0 || right != 0 {
				offsets = append(offsets, offset{ahead, right})
			}
		}
	}
	return offsets
}

func windowNames() (names []string) {
	for i, plane := range []string{"blocked", "age", "link_ahead", "link_right", "food_at"} {
		reach := innerReach
		if i == 0 {
			reach = windowReach
		}
		for _, o := range offsetsWithin(reach) {
			names = append(names, fmt.Sprintf("%s.a%d_r%d", plane, o.ahead, o.right))
		}
	}
	return names
}

// turnedWindow maps the bits of a window to a plane's values, for one heading.
type turnedWindow struct {
	bitOf      [windowCells]uint8
	innerIndex [64]uint8
	inner      uint64
}

var turnedWindows = func() (turned [4]turnedWindow) {
	for heading := range snake.Direction(4) {
		t := &turned[heading]
		bitAt := func(o offset) int { return windowBit(onScreen(heading, o)) }
		for i, o := range offsetsWithin(windowReach) {
			t.bitOf[i] = uint8(bitAt(o))
		}
		for i, o := range offsetsWithin(innerReach) {
			t.innerIndex[bitAt(o)] = uint8(i)
			t.inner |= 1 << bitAt(o)
		}
	}
	return turned
}()

func observeWindow(g *snake.Game, dst *windowValues) {
	grid, turned := g.Grid(), &turnedWindows[g.Heading()&3]
	free, onBoard := windowOf(g)
	for i, at := range &turned.bitOf {
		dst[i] = flagValues[^free>>(at&63)&1]
	}

	clear(dst[agePlane:])
	front, right, row := grid.Step(g.Heading()), grid.Step(g.Heading()+1), grid.Step(snake.Down)
	for body := onBoard &^ free & turned.inner; body != 0; body &= body - 1 {
		at := bits.TrailingZeros64(body) & 63
		spot := g.Head() + snake.Spot(at/windowRow-windowReach)*row + snake.Spot(at%windowRow-windowReach)
		i, segment := int(turned.innerIndex[at]), g.SegmentAt(spot)
		link := g.Segment(segment-1) - spot
		dst[agePlane+i] = ratio(segment, g.Length())
		dst[linkAheadPlane+i] = flag(link == front) - flag(link == -front)
		dst[linkRightPlane+i] = flag(link == right) - flag(link == -right)
	}
	if dx, dy := grid.Offset(g.Head(), g.Food()); max(abs(dx), abs(dy)) <= innerReach && g.Food() != g.Head() {
		dst[foodPlane+int(turned.innerIndex[windowBit(dx, dy)])] = 1
	}
}
