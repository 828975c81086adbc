package sense

import (
	"math"
	"slices"

	"github.com/snakeq/snakeq/engine/snake"
)

// This file restates every value from its definition in docs/sensors.md, on
// plain cells and maps, sharing nothing with the sensors.

type cell = snake.Cell

type cells map[cell]bool

func plus(a, b cell) cell   { return cell{a[0] + b[0], a[1] + b[1]} }
func minus(a, b cell) cell  { return cell{a[0] - b[0], a[1] - b[1]} }
func dot(a, b cell) float64 { return float64(a[0]*b[0] + a[1]*b[1]) }
func clockwise(d cell) cell { return cell{-d[1], d[0]} }
func counter(d cell) cell   { return cell{d[1], -d[0]} }

func sides(c cell) []cell {
	return []cell{plus(c, cell{1, 0}), plus(c, cell{-1, 0}), plus(c, cell{0, 1}), plus(c, cell{0, -1})}
}

func yes(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

func squash(n, half float64) float64 { return n / (math.Abs(n) + half) }

func (set cells) without(c cell) cells {
	rest := cells{}
	for other := range set {
		if other != c {
			rest[other] = true
		}
	}
	return rest
}

func (set cells) beside(c cell) (n float64) {
	for _, side := range sides(c) {
		n += yes(set[side])
	}
	return n
}

// walk gives the distance from start to each cell that can be reached through set.
func (set cells) walk(start cell) map[cell]float64 {
	distance := map[cell]float64{start: 0}
	for queue := []cell{start}; len(queue) > 0; queue = queue[1:] {
		for _, next := range sides(queue[0]) {
			if _, seen := distance[next]; set[next] && !seen {
				distance[next] = distance[queue[0]] + 1
				queue = append(queue, next)
			}
		}
	}
	return distance
}

type naiveShape struct{ euler, deadEnds, lone, thin, perimeter float64 }

func (set cells) shape() (s naiveShape) {
	square := func(c cell, dx, dy int) bool {
		return set[plus(c, cell{dx, 0})] && set[plus(c, cell{0, dy})] && set[plus(c, cell{dx, dy})]
	}
	for c := range set {
		neighbours := set.beside(c)
		s.euler += 1 - neighbours/2 + yes(square(c, 1, 1)) // vertices - edges + faces
		s.deadEnds += yes(neighbours <= 1)
		s.lone += yes(neighbours == 0)
		s.thin += yes(!square(c, 1, 1) && !square(c, 1, -1) && !square(c, -1, 1) && !square(c, -1, -1))
		s.perimeter += 4 - neighbours
	}
	return s
}

type naive struct {
	snake.Board
	free                      cells
	head, tail, food, heading cell
	length, growth            float64
}

func newNaive(b snake.Board) naive {
	listed := len(b.Snake)
	b.Snake = slices.Compact(b.Snake)
	n := naive{Board: b, free: cells{}, head: b.Snake[0], tail: b.Snake[len(b.Snake)-1], food: *b.Food, length: float64(len(b.Snake))}
	n.growth = float64(listed) - n.length
	if b.Heading == nil {
		n.heading = minus(b.Snake[0], b.Snake[1])
	} else {
		n.heading = []cell{snake.Up: {0, -1}, snake.Right: {1, 0}, snake.Down: {0, 1}, snake.Left: {-1, 0}}[*b.Heading]
	}
	for i := range b.Width * b.Height {
		n.free[cell{i % b.Width, i / b.Width}] = true
	}
	for _, c := range b.Snake {
		delete(n.free, c)
	}
	return n
}

func (n naive) moves() []cell { return []cell{n.heading, clockwise(n.heading), counter(n.heading)} }

func (n naive) bearings() []float64 {
	return []float64{
		yes(n.heading == cell{-1, 0}), yes(n.heading == cell{1, 0}), yes(n.heading == cell{0, -1}), yes(n.heading == cell{0, 1}),
		yes(n.food[0] < n.head[0]), yes(n.food[0] > n.head[0]), yes(n.food[1] < n.head[1]), yes(n.food[1] > n.head[1]),
	}
}

func (n naive) flags() (values []float64) {
	for _, move := range n.moves() {
		values = append(values, yes(!n.free[plus(n.head, move)]))
	}
	return append(values, n.bearings()...)
}

func (n naive) rays() (values []float64) {
	for _, step := range []cell{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}} {
		distance := 1.0
		for c := plus(n.head, step); n.free[c]; c = plus(c, step) {
			distance++
		}
		values = append(values, distance/float64(max(n.Width, n.Height)))
	}
	return append(append(values, n.bearings()...), n.length/float64(n.Width*n.Height))
}

// region gives the free cells connected to c, and the moves until a body cell beside them frees up.
func (n naive) region(c cell) (region cells, opensIn float64) {
	region = cells{}
	for member := range n.free.walk(c) {
		region[member] = true
	}
	for i, segment := range n.Snake {
		if region.beside(segment) > 0 {
			opensIn = n.length - float64(i)
		}
	}
	return region, opensIn
}

func (n naive) tailJoinedAfter(c cell) bool {
	free, tail := n.free.without(c), n.tail
	if c != n.food && n.growth == 0 {
		free[n.tail], tail = true, slices.Concat([]cell{c}, n.Snake)[len(n.Snake)-1]
	}
	for reached := range free.walk(c) {
		if reached != c && slices.Contains(sides(tail), reached) {
			return true
		}
	}
	return false
}

func (n naive) cuts(c cell) bool {
	nearby := cells{}
	for i := range 9 {
		if other := plus(c, cell{i%3 - 1, i/3 - 1}); other != c && n.free[other] {
			nearby[other] = true
		}
	}
	for _, a := range sides(c) {
		for _, b := range sides(c) {
			if _, joined := nearby.walk(a)[b]; nearby[a] && nearby[b] && !joined {
				return true
			}
		}
	}
	return false
}

func fromCentre(c cell) cell { return cell{c[0]%2*2 - 1, c[1]%2*2 - 1} }

// lane is 1 for a step from the right-hand side of its 2x2 block, and -1 from the left.
func lane(from, step cell) float64 { return dot(fromCentre(from), clockwise(step)) }

func (n naive) links() (onLeft, onRight float64) {
	for i, from := range n.Snake[1:] {
		onRight += yes(lane(from, minus(n.Snake[i], from)) > 0)
	}
	return n.length - 1 - onRight, onRight
}

func (n naive) move(move cell) map[string]float64 {
	c := plus(n.head, move)
	if !n.free[c] {
		return map[string]float64{"blocked": 1}
	}
	fromFood, fromTail := n.free.walk(n.food), n.free.walk(n.tail)
	toFood, foodReachable := fromFood[c]
	toTail, tailReachable := fromTail[c]
	shortest, longest := foodReachable, tailReachable
	for _, other := range n.moves() {
		if d, ok := fromFood[plus(n.head, other)]; ok && d < toFood {
			shortest = false
		}
		if d, ok := fromTail[plus(n.head, other)]; ok && d > toTail {
			longest = false
		}
	}
	region, opensIn := n.region(c)
	size, free, rest := float64(len(region)), float64(len(n.free)), n.free.without(c)
	withTail := rest.walk(n.tail)
	_, foodWithTail := withTail[n.food]
	before, after := n.free.shape(), rest.shape()
	frees := func(d cell) float64 { return float64(max(0, slices.Index(n.Snake, plus(c, d)))) / n.length }
	blocked := func(d cell) float64 { return yes(!n.free[plus(c, d)]) }
	onLeft, onRight := n.links()
	left, right := counter(move), clockwise(move)
	return map[string]float64{
		"is_food": yes(c == n.food), "nearer_food": yes(dot(move, minus(n.food, n.head)) > 0),
		"food_reachable": yes(foodReachable), "food_closeness": yes(foodReachable) * 4 / (4 + toFood), "food_shortest": yes(shortest),
		"tail_reachable": yes(tailReachable), "tail_closeness": yes(tailReachable) * 2 / (1 + toTail), "tail_longest": yes(longest),
		"tail_joined_after": yes(n.tailJoinedAfter(c)), "tail_share_after": float64(len(withTail)) / free, "food_with_tail_after": yes(foodWithTail),
		"region_share": size / free, "region_is_all": yes(size == free), "escape_margin": squash(size-opensIn-n.growth-1-yes(foodReachable), 4),
		"blocked_left": blocked(left), "blocked_front_left": blocked(plus(move, left)), "blocked_front": blocked(move),
		"blocked_front_right": blocked(plus(move, right)), "blocked_right": blocked(right),
		"frees_left": frees(left), "frees_front": frees(move), "frees_right": frees(right),
		"cuts": yes(n.cuts(c)), "euler_change": (after.euler - before.euler) / 2,
		"dead_ends_change": squash(after.deadEnds-before.deadEnds, 1), "thin_change": squash(after.thin-before.thin, 1),
		"same_lane": lane(n.head, move) * (onRight - onLeft) / n.length,
	}
}

func (n naive) board() map[string]float64 {
	area, free, side := float64(n.Width*n.Height), float64(len(n.free)), float64(max(n.Width, n.Height))
	front, right := dot(fromCentre(n.head), n.heading) > 0, dot(fromCentre(n.head), clockwise(n.heading)) > 0
	onLeft, onRight := n.links()
	foodAhead, foodRight := dot(minus(n.food, n.head), n.heading), dot(minus(n.food, n.head), clockwise(n.heading))
	pocket, opensIn := n.region(n.food)
	shape := n.free.shape()
	return map[string]float64{
		"length": n.length / area, "fullness": 8 / (8 + free), "smallness": 8 / float64(n.Width+n.Height), "hunger": squash(float64(n.StepsSinceFood), area),
		"corner_back_left": yes(!front && !right), "corner_back_right": yes(!front && right),
		"corner_front_left": yes(front && !right), "corner_front_right": yes(front && right),
		"lane_balance": (onRight - onLeft) / n.length, "lane_order": math.Abs(onRight-onLeft) / n.length,
		"links_on_left": squash(onLeft, 4), "links_on_right": squash(onRight, 4),
		"food_ahead": squash(foodAhead, 2), "food_right": squash(foodRight, 2), "food_far_ahead": foodAhead / side, "food_far_right": foodRight / side,
		"food_odd_ahead": math.Abs(math.Mod(foodAhead, 2)), "food_odd_right": math.Abs(math.Mod(foodRight, 2)),
		"food_region_share": float64(len(pocket)) / free, "food_region_smallness": 2 / float64(1+len(pocket)),
		"food_opens_late": opensIn / n.length, "food_opens_in": squash(opensIn+n.growth-1, 8),
		"food_exits": n.free.beside(n.food) / 4, "food_in_dead_end": yes(n.free.beside(n.food) == 1),
		"tail_ahead": squash(dot(minus(n.tail, n.head), n.heading), 4), "tail_right": squash(dot(minus(n.tail, n.head), clockwise(n.heading)), 4),
		"euler": squash(shape.euler, 4), "euler_linear": min(1, shape.euler/16), "euler_at_most_one": yes(shape.euler <= 1),
		"dead_ends": squash(shape.deadEnds, 4), "lone_cells": squash(shape.lone, 2), "thin_cells": squash(shape.thin, 8),
		"raggedness": shape.perimeter / (4 * free), "perimeter": squash(shape.perimeter, float64(2*(n.Width+n.Height))),
	}
}

// spatial goes by the published names, so it checks those as well.
func (n naive) spatial() (values []float64) {
	byName := n.board()
	for a, move := range n.moves() {
		for name, value := range n.move(move) {
			byName[[]string{"straight.", "right.", "left."}[a]+name] = value
		}
	}
	for _, name := range Spatial.Values {
		values = append(values, byName[name])
	}
	return values
}
