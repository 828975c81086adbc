package sense

import "github.com/snakeq/snakeq/engine/snake"

// unreachable stands for the distance to a place that no free cells lead to.
const unreachable = -1

// candidate is a move: the cell that it enters and what lies beyond. Only spot and open are set
// when the move is blocked.
type candidate struct {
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
	// opensIn is the number of moves until a body cell on its border frees up: 1 for
	// the tail. It leaves out the snake's Growth.
	opensIn int
}

// survey measures the three candidate moves.
func (s *Sensor) survey(g *snake.Game) *[snake.Actions]candidate {
	grid := g.Grid()
	s.shape = shapeOf(grid, g.Free())
	s.regionCount = s.shape.regions(g, g.Free())
	var withFood, withTail moveSet
	for a := range snake.Action(snake.Actions) {
		c := &s.candidates[a]
		*c = candidate{spot: g.Next(a), toFood: unreachable, toTail: unreachable}
		if c.open = g.IsFree(c.spot); !c.open {
			continue
		}
		for _, earlier := range s.candidates[:a] {
			if earlier.open && grid.Has(earlier.cells, c.spot) {
				c.region = earlier.region
			}
		}
		if c.cells == nil {
			c.region = s.regionAround(g, c.spot, &s.regions[a])
		}
		if grid.Has(c.cells, g.Food()) {
			withFood |= 1 << a
		}
		if c.opensIn == 1 {
			withTail |= 1 << a
		}
	}
	toFood, toTail := s.distances(g, g.Food(), withFood), s.distances(g, g.Tail(), withTail)
	for a := range s.candidates {
		s.candidates[a].toFood, s.candidates[a].toTail = toFood[a], toTail[a]
	}
	return &s.candidates
}

// moveSet has bit a set for action a.
type moveSet uint8

// distances floods outwards from origin until it has reached the wanted candidates,
// all of which must be connected to it.
func (s *Sensor) distances(g *snake.Game, origin snake.Spot, wanted moveSet) [snake.Actions]int {
	found := [snake.Actions]int{unreachable, unreachable, unreachable}
	grid, reached := g.Grid(), only(g, origin, &s.flood)
	// No cell is nearer than its Manhattan distance, and each detour adds two steps.
	wave, distance := newWave(grid, reached, g.Free(), origin), 0
	for next := abs(manhattan(grid, origin, g.Head()) - 1); wanted != 0; next += 2 {
		wave.advance(next - distance)
		distance = next
		for a := range s.candidates {
			if wanted&(1<<a) != 0 && grid.Has(reached, s.candidates[a].spot) {
				found[a] = distance
				wanted &^= 1 << a
			}
		}
	}
	return found
}

// regionAround measures the region that holds the free cell spot.
func (s *Sensor) regionAround(g *snake.Game, spot snake.Spot, memory *setBuffer) region {
	cells := g.Free()
	if s.regionCount != 1 {
		cells = only(g, spot, memory)
		fill(g.Grid(), cells, g.Free(), spot)
	}
	return region{cells, cells.Count(), g.Length() - oldestBeside(g, cells)}
}

// oldestBeside finds the segment nearest the tail that is next to one of cells.
func oldestBeside(g *snake.Game, cells snake.Set) (segment int) {
	grid := g.Grid()
	if borders(grid, cells, g.Tail()) {
		return g.Length() - 1
	}
	for i, here := range cells {
		above, below := grid.Beside(cells, i)
		if here|above|below == 0 {
			continue
		}
		body := g.Links(snake.Up)[i] | g.Links(snake.Right)[i] | g.Links(snake.Down)[i] | g.Links(snake.Left)[i]
		for border := body & (here<<1 | here>>1 | above | below); border != 0; border &= border - 1 {
			segment = max(segment, g.SegmentAt(grid.First(i, border)))
		}
	}
	return segment
}

// reach is what can be reached from the tail's cell, itself included.
type reach struct {
	size    int
	hasFood bool
}

// tailReach floods from the tail through the cells of within. It starts from
// the regions of known, which must lie in within, to save finding them again.
func (s *Sensor) tailReach(g *snake.Game, within snake.Set, known []candidate) reach {
	reached := only(g, g.Tail(), &s.flood)
	for a := range known {
		if known[a].toTail != unreachable {
			for i, word := range known[a].cells {
				reached[i] |= word
			}
		}
	}
	fill(g.Grid(), reached, within, g.Tail())
	return reach{reached.Count(), g.Grid().Has(reached, g.Food())}
}

// foodRegion is the region that holds the food, whether or not a move leads there.
func (s *Sensor) foodRegion(g *snake.Game) region {
	for a := range s.candidates {
		if s.candidates[a].toFood != unreachable {
			return s.candidates[a].region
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
func only(g *snake.Game, spot snake.Spot, memory *setBuffer) snake.Set {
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

// tailStaysJoined reports whether, once the head has moved to c, a path of at
// least one free cell joins it to the tail.
func (c *candidate) tailStaysJoined(g *snake.Game) bool {
	tail := g.Tail()
	if c.spot != g.Food() && g.Growth() == 0 {
		if c.toTail != unreachable {
			return true // through the cell that the tail leaves
		}
		tail = g.Segment(g.Length() - 2)
	}
	for d := snake.Up; d <= snake.Left; d++ {
		if beside := tail + g.Grid().Step(d); beside != c.spot && g.Grid().Has(c.cells, beside) {
			return true
		}
	}
	return false
}

// nearerFood reports whether c leads towards the food by Manhattan distance.
func (c *candidate) nearerFood(g *snake.Game) bool {
	return manhattan(g.Grid(), c.spot, g.Food()) < manhattan(g.Grid(), g.Head(), g.Food())
}

func manhattan(grid *snake.Grid, from, to snake.Spot) int {
	dx, dy := grid.Offset(from, to)
	return abs(dx) + abs(dy)
}
