package sense

import "github.com/snakeq/snakeq/engine/snake"

// unreachable stands for the distance to a place that no free cells lead to.
const unreachable = -1

// way is what lies behind one of the three moves. Only spot and open are set
// when the move is blocked.
type way struct {
	spot snake.Spot
	open bool
	region
	// Steps through free cells from spot.
	toFood, toTail int
}

// region is a connected area of free cells.
type region struct {
	cells snake.Set
	size  int
	// opensIn is the number of moves until a body cell on its border frees up.
	opensIn int
}

// survey measures the three ways out of the head's cell.
func (s *Sensor) survey(g *snake.Game) *[snake.Actions]way {
	grid := g.Grid()
	s.shape = grid.Shape(g.Free())
	var withFood, withTail waySet
	for a := range snake.Action(snake.Actions) {
		w := &s.ways[a]
		*w = way{spot: g.Next(a), toFood: unreachable, toTail: unreachable}
		if w.open = g.IsFree(w.spot); !w.open {
			continue
		}
		for _, earlier := range s.ways[:a] {
			if earlier.open && grid.Has(earlier.cells, w.spot) {
				w.region = earlier.region
			}
		}
		if w.cells == nil {
			w.region = s.regionAround(g, w.spot, &s.regions[a])
		}
		if grid.Has(w.cells, g.Food()) {
			withFood |= 1 << a
		}
		if w.opensIn == 1 {
			withTail |= 1 << a
		}
	}
	toFood, toTail := s.distances(g, g.Food(), withFood), s.distances(g, g.Tail(), withTail)
	for a := range s.ways {
		s.ways[a].toFood, s.ways[a].toTail = toFood[a], toTail[a]
	}
	return &s.ways
}

// waySet has bit a set for action a.
type waySet uint8

// distances floods outwards from origin until it has reached the wanted ways,
// all of which must be connected to it.
func (s *Sensor) distances(g *snake.Game, origin snake.Spot, wanted waySet) [snake.Actions]int {
	found := [snake.Actions]int{unreachable, unreachable, unreachable}
	grid, reached := g.Grid(), only(g, origin, &s.flood)
	// No way is nearer than the crow flies, and each detour adds two steps.
	distance := 0
	for next := abs(manhattan(grid, origin, g.Head()) - 1); wanted != 0; next += 2 {
		for ; distance < next; distance++ {
			grid.Spread(reached, g.Free())
		}
		for a := range s.ways {
			if wanted&(1<<a) != 0 && grid.Has(reached, s.ways[a].spot) {
				found[a] = distance
				wanted &^= 1 << a
			}
		}
	}
	return found
}

// regionAround measures the region that holds the free cell spot.
func (s *Sensor) regionAround(g *snake.Game, spot snake.Spot, memory *room) region {
	cells := g.Free()
	if regions(g, s.shape) != 1 {
		cells = only(g, spot, memory)
		g.Grid().Fill(cells, g.Free())
	}
	// Some body cell borders every region, so the walk from the tail ends.
	segment := g.Length() - 1
	for !borders(g.Grid(), cells, g.Segment(segment)) {
		segment--
	}
	return region{cells, cells.Count(), g.Length() - segment}
}

// regions counts the regions without a flood. Euler's number is that count less
// the holes, and the only hole there can be is a snake that touches no wall.
func regions(g *snake.Game, free snake.Shape) int {
	return free.Euler + int(bit(g.Grid().HasRim(g.Free())))
}

// reach is what can be reached from the tail's cell, itself included.
type reach struct {
	size    int
	hasFood bool
}

// tailReach floods from the tail through the cells of within. It starts from
// the regions of known, which must lie in within, to save finding them again.
func (s *Sensor) tailReach(g *snake.Game, within snake.Set, known []way) reach {
	reached := only(g, g.Tail(), &s.flood)
	for a := range known {
		if known[a].toTail != unreachable {
			for i, word := range known[a].cells {
				reached[i] |= word
			}
		}
	}
	g.Grid().Fill(reached, within)
	return reach{reached.Count(), g.Grid().Has(reached, g.Food())}
}

// foodRegion is the region that holds the food, whether or not a way leads there.
func (s *Sensor) foodRegion(g *snake.Game) region {
	for a := range s.ways {
		if s.ways[a].toFood != unreachable {
			return s.ways[a].region
		}
	}
	return s.regionAround(g, g.Food(), &s.flood)
}

// freeWithout returns the free cells other than spot.
func (s *Sensor) freeWithout(g *snake.Game, spot snake.Spot) snake.Set {
	rest := snake.Set(s.rest[:copy(s.rest[:], g.Free())])
	g.Grid().Remove(rest, spot)
	return rest
}

// only returns the set that holds just spot, kept in memory.
func only(g *snake.Game, spot snake.Spot, memory *room) snake.Set {
	set := snake.Set(memory[:len(g.Free())])
	clear(set)
	g.Grid().Add(set, spot)
	return set
}

// borders reports whether spot is next to one of cells.
func borders(grid *snake.Grid, cells snake.Set, spot snake.Spot) bool {
	row := grid.Step(snake.Down)
	return grid.Has(cells, spot-1) || grid.Has(cells, spot+1) || grid.Has(cells, spot-row) || grid.Has(cells, spot+row)
}

// tailStaysJoined reports whether, once the head has moved to w, a path of at
// least one free cell joins it to the tail.
func (w *way) tailStaysJoined(g *snake.Game) bool {
	tail := g.Tail()
	if w.spot != g.Food() {
		if w.toTail != unreachable {
			return true // through the cell that the tail leaves
		}
		tail = g.Segment(g.Length() - 2)
	}
	for d := snake.Up; d <= snake.Left; d++ {
		if beside := tail + g.Grid().Step(d); beside != w.spot && g.Grid().Has(w.cells, beside) {
			return true
		}
	}
	return false
}

// nearerFood reports whether w leads towards the food as the crow flies.
func (w *way) nearerFood(g *snake.Game) bool {
	return manhattan(g.Grid(), w.spot, g.Food()) < manhattan(g.Grid(), g.Head(), g.Food())
}

func manhattan(grid *snake.Grid, from, to snake.Spot) int {
	dx, dy := grid.Offset(from, to)
	return abs(dx) + abs(dy)
}
