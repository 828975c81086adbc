package sense

import (
	"math/bits"

	"github.com/snakeq/snakeq/engine/snake"
)

var wayNames = [...]string{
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

type wayValues [len(wayNames)]float32

// measureWay describes the cell that action a would enter, in the order of wayNames.
func (s *Sensor) measureWay(g *snake.Game, a snake.Action, sc *scene) wayValues {
	w := &s.ways[a]
	if !w.open {
		return wayValues{1}
	}
	grid := g.Grid()
	free := grid.Area() - g.Length()
	margin := w.size - w.opensIn - 1
	if w.toFood != unreachable {
		margin-- // eating holds the tail back for a move
	}

	// Bit i of blocked is the neighbour at steps[i].
	const front, frontRight, right, left, frontLeft = 0, 1, 2, 6, 7
	steps := compass(grid, g.Heading().After(a))
	var blocked uint8
	for i, step := range steps {
		blocked |= bit(!g.IsFree(w.spot+step)) << i
	}
	isBlocked := func(i int) float32 { return float32(blocked >> i & 1) }
	cuts := pieces(^blocked) > 1

	rest := s.freeWithout(g, w.spot)
	shape, tailReach := grid.Shape(rest), sc.tailReach
	switch {
	case w.toTail == unreachable: // the tail's side is not touched
	case cuts || w.toTail == 1:
		tailReach = s.tailReach(g, rest, nil)
	default: // it loses just this cell
		tailReach = reach{tailReach.size - 1, tailReach.hasFood && w.spot != g.Food()}
	}

	return wayValues{
		0, flag(w.spot == g.Food()), flag(w.nearerFood(g)),
		flag(w.toFood != unreachable), closeness(w.toFood, 4, 4), flag(w.toFood == sc.shortestToFood),
		flag(w.toTail != unreachable), closeness(w.toTail, 2, 1), flag(w.toTail == sc.longestToTail),
		flag(w.tailStaysJoined(g)), ratio(tailReach.size, free), flag(tailReach.hasFood),
		ratio(w.size, free), flag(w.size == free), squash(margin, 4),
		isBlocked(left), isBlocked(frontLeft), isBlocked(front), isBlocked(frontRight), isBlocked(right),
		freesSoon(g, w.spot+steps[left]), freesSoon(g, w.spot+steps[front]), freesSoon(g, w.spot+steps[right]),
		flag(cuts), ratio(shape.Euler-s.shape.Euler, 2), squash(shape.DeadEnds-s.shape.DeadEnds, 1), squash(shape.Thin-s.shape.Thin, 1),
		float32(2*grid.KeepsRight(g.Head(), w.spot)-1) * laneBalance(g),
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
	return 1 - ratio(g.FreesIn(spot), g.Length())
}
