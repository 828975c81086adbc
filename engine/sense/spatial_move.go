package sense

import (
	"math/bits"

	"github.com/snakeq/snakeq/engine/snake"
)

var moveNames = [...]string{
	"blocked", "is_food", "nearer_food",
	"food_reachable", "food_closeness", "food_shortest",
	"tail_reachable", "tail_closeness", "tail_longest",
	"tail_joined_after", "tail_share_after", "food_with_tail_after",
	"region_share", "region_is_all", "escape_margin",
	"blocked_left", "blocked_front_left", "blocked_front", "blocked_front_right", "blocked_right",
	"frees_left", "frees_front", "frees_right",
	"cuts", "euler_change", "dead_ends_change", "thin_change",
	"same_lane",
}

type moveValues [len(moveNames)]float32

// measureMove describes the cell that action a would enter, in the order of moveNames.
func (s *Sensor) measureMove(g *snake.Game, a snake.Action, shared *moveContext) moveValues {
	c := &s.candidates[a]
	if !c.open {
		return moveValues{1}
	}
	grid := g.Grid()
	free := grid.Area() - g.Length()
	margin := c.size - c.opensIn - g.Growth() - 1
	if c.toFood != unreachable {
		margin-- // eating holds the tail back for a move
	}

	// Bit i of blocked is the neighbour at steps[i].
	const front, frontRight, right, left, frontLeft = 0, 1, 2, 6, 7
	steps := compass(grid, g.Heading().After(a))
	var blocked uint8
	for i, step := range steps {
		blocked |= bit(!g.IsFree(c.spot+step)) << i
	}
	isBlocked := func(i int) float32 { return float32(blocked >> i & 1) }
	cuts := pieces(^blocked) > 1

	before, after := shared.windowShape, shapeInWindow(shared.window&^(1<<windowBit(grid.Offset(g.Head(), c.spot))))
	tailReach := shared.tailReach
	switch {
	case c.toTail == unreachable: // the tail's side is not touched
	case cuts || c.toTail == 1:
		tailReach = s.tailReach(g, s.freeWithout(g, c.spot), nil)
	default: // it loses just this cell
		tailReach = reach{tailReach.size - 1, tailReach.hasFood && c.spot != g.Food()}
	}

	return moveValues{
		0, flag(c.spot == g.Food()), flag(c.nearerFood(g)),
		flag(c.toFood != unreachable), closeness(c.toFood, 4, 4), flag(c.toFood == shared.shortestToFood),
		flag(c.toTail != unreachable), closeness(c.toTail, 2, 1), flag(c.toTail == shared.longestToTail),
		flag(c.tailStaysJoined(g)), ratio(tailReach.size, free), flag(tailReach.hasFood),
		ratio(c.size, free), flag(c.size == free), soft(margin, 4),
		isBlocked(left), isBlocked(frontLeft), isBlocked(front), isBlocked(frontRight), isBlocked(right),
		freesSoon(g, c.spot+steps[left]), freesSoon(g, c.spot+steps[front]), freesSoon(g, c.spot+steps[right]),
		flag(cuts), ratio(after.euler-before.euler, 2), soft(after.deadEnds-before.deadEnds, 1), soft(after.thin-before.thin, 1),
		float32(laneOf(grid.Cell(g.Head()), g.Heading().After(a))) * shared.lanes.balance(g),
	}
}

// pieces counts the groups that a cell's free side neighbours form without it.
// The bits of ring are its eight neighbours in compass order, not all free.
func pieces(ring uint8) int {
	const sides = 0b01010101
	joinedToNext := bits.RotateLeft8(ring, -1) & bits.RotateLeft8(ring, -2)
	return bits.OnesCount8(ring & sides &^ joinedToNext)
}

// closeness falls with the distance, and is 0 for what cannot be reached.
func closeness(distance, scale, offset int) float32 {
	if distance == unreachable {
		return 0
	}
	return ratio(scale, offset+distance)
}

// freesSoon is near 1 for the tail, and 0 for the head and for what is not body.
func freesSoon(g *snake.Game, spot snake.Spot) float32 {
	if g.IsFree(spot) || g.Grid().IsWall(spot) {
		return 0
	}
	return 1 - ratio(g.Length()-g.SegmentAt(spot), g.Length())
}
