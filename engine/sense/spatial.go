package sense

import (
	"math/bits"

	"github.com/snakeq/snakeq/engine/snake"
)

// Spatial sees the shape of the free space behind each move, relative to the
// heading. docs/learning.md defines every value.
var Spatial = &Observation{
	Name:    "spatial",
	Values:  spatialNames(),
	observe: observeSpatial,
	overlay: overlayRegions,
}

var wayNames = [...]string{
	"blocked", "is_food", "nearer_food",
	"food_reachable", "food_closeness", "food_shortest",
	"tail_reachable", "tail_closeness", "tail_longest", "tail_joined_after",
	"region_share", "region_is_all", "escape_margin",
	"wall_left", "wall_front_left", "wall_front", "wall_front_right", "wall_right",
	"frees_left", "frees_front", "frees_right",
	"cuts", "euler_change",
}

var boardNames = [...]string{
	"length", "fullness", "smallness", "hunger",
	"corner_back_left", "corner_back_right", "corner_front_left", "corner_front_right",
	"food_ahead", "food_right",
	"euler_squashed", "euler_scaled", "euler_at_most_one",
}

func spatialNames() (names []string) {
	for a := range snake.Action(snake.Actions) {
		for _, name := range wayNames {
			names = append(names, a.String()+"."+name)
		}
	}
	return append(names, boardNames[:]...)
}

func observeSpatial(s *Sensor, g *snake.Game, dst []float32) {
	ways := s.survey(g)
	shortestToFood, longestToTail := g.Grid().Area(), 0
	for a := range ways {
		if ways[a].toFood != unreachable {
			shortestToFood = min(shortestToFood, ways[a].toFood)
		}
		longestToTail = max(longestToTail, ways[a].toTail)
	}
	for a := range snake.Action(snake.Actions) {
		values := (*[len(wayNames)]float32)(dst[int(a)*len(wayNames):])
		if w := &ways[a]; w.open {
			*values = wayValues(g, w, g.Heading().After(a), shortestToFood, longestToTail)
		} else {
			*values = [len(wayNames)]float32{1}
		}
	}
	*(*[len(boardNames)]float32)(dst[snake.Actions*len(wayNames):]) = boardValues(g)
}

func wayValues(g *snake.Game, w *way, heading snake.Direction, shortestToFood, longestToTail int) [len(wayNames)]float32 {
	free := g.Grid().Area() - g.Length()
	margin := w.size - w.opensIn - 1
	if w.toFood != unreachable {
		margin-- // eating holds the tail back for a move
	}

	steps := compass(g.Grid(), heading)
	var ring uint8 // bit i: the neighbour at steps[i] is free
	for i, step := range steps {
		if g.IsFree(w.spot + step) {
			ring |= 1 << i
		}
	}
	// Each free side starts a piece of the ring, unless a free corner joins it
	// to the next side. The head blocks one side, so the ring never closes.
	const sides = 0b01010101
	pieces := bits.OnesCount8(ring & sides &^ (bits.RotateLeft8(ring, -1) & bits.RotateLeft8(ring, -2)))
	taken := func(i int) float32 { return float32(^ring >> i & 1) }
	const front, frontRight, right, left, frontLeft = 0, 1, 2, 6, 7

	return [...]float32{
		0, flag(w.spot == g.Food()), flag(crowFlies(g, w.spot) < crowFlies(g, g.Head())),
		flag(w.toFood != unreachable), closeness(w.toFood, 4, 4), flag(w.toFood == shortestToFood),
		flag(w.toTail != unreachable), closeness(w.toTail, 2, 1), flag(w.toTail == longestToTail), flag(w.tailStaysJoined(g)),
		ratio(w.size, free), flag(w.size == free), squash(margin, 4),
		taken(left), taken(frontLeft), taken(front), taken(frontRight), taken(right),
		freesSoon(g, w.spot+steps[left]), freesSoon(g, w.spot+steps[front]), freesSoon(g, w.spot+steps[right]),
		flag(pieces > 1), ratio(pieces-1, 2),
	}
}

func boardValues(g *snake.Game) [len(boardNames)]float32 {
	grid := g.Grid()
	area, euler := grid.Area(), grid.Euler(g.Free())
	head, food := grid.Cell(g.Head()), grid.Cell(g.Food())
	foodAhead, foodRight := relative(g.Heading(), food[0]-head[0], food[1]-head[1])
	// The head's offset from the centre of its 2x2 block, doubled.
	front, right := relative(g.Heading(), head[0]%2*2-1, head[1]%2*2-1)
	return [...]float32{
		ratio(g.Length(), area), ratio(8, 8+area-g.Length()), ratio(2*snake.MinSide, grid.Width+grid.Height), squash(g.Hunger(), area),
		flag(front < 0 && right < 0), flag(front < 0 && right > 0), flag(front > 0 && right < 0), flag(front > 0 && right > 0),
		squash(foodAhead, 2), squash(foodRight, 2),
		squash(euler, 4), min(1, ratio(euler, 16)), flag(euler <= 1),
	}
}

// relative turns an offset on the screen into one ahead and to the right.
func relative(heading snake.Direction, dx, dy int) (ahead, right int) {
	ahead, right = -dy, dx
	for range heading {
		ahead, right = right, -ahead
	}
	return ahead, right
}

// squash maps all whole numbers into (-1, 1), reaching one half at half.
func squash(n, half int) float32 { return ratio(n, abs(n)+half) }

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
