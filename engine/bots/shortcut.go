package bots

import "github.com/snakeq/snakeq/engine/snake"

var shortcut = &Bot{
	Name: Prefix + "shortcut",
	Description: "Hand-written: reroutes a Hamiltonian cycle at every move to take shortcuts to the food. " +
		"Its body always lies along such a cycle, so it cannot die. One side of the board must be even.",
	act:        actWithShortcuts,
	needsCycle: true,
}

const maxBlocks = snake.MaxSide * snake.MaxSide / 4

func actWithShortcuts(g *snake.Game) snake.Action {
	p := positionOf(g)
	if g.Hunger() > 2*g.Grid().Area() { // its plans are going round in circles
		return p.move(p.opensGateOnCycle())
	}
	return p.move(p.opensGateForFood())
}

// opensGateForFood decides the head's gate: as a spanning tree demands, or else as is quicker.
func (p position) opensGateForFood() bool {
	head := p.Head()
	if state := p.gate(head, 0); state != undecided {
		return state == open
	}
	if p.entered(p.cells[p.cells[head].through].block, 0) {
		return false // the body already joins the two blocks
	}
	return p.isLastWayIn(head) || p.quickerThroughGate()
}

// entered reports whether the present body is still in a block after that many moves.
func (p position) entered(block, moves int) bool {
	for _, spot := range p.blocks[block] {
		if p.holds(spot, moves) {
			return true
		}
	}
	return false
}

// isLastWayIn reports whether shutting a gate would cut off the empty blocks behind it.
func (p position) isLastWayIn(gate snake.Spot) bool {
	var seen [maxBlocks]bool
	first := p.cells[p.cells[gate].through].block
	seen[first] = true
	queue := append(make([]int16, 0, maxBlocks), int16(first))
	for i := 0; i < len(queue); i++ {
		for _, spot := range p.blocks[queue[i]] {
			beyond := p.cells[p.cells[spot].through].block
			switch {
			case p.cells[spot].partner == gate || seen[beyond] || p.gate(spot, 0) == shut:
			case p.entered(beyond, 0):
				return false
			default:
				seen[beyond] = true
				queue = append(queue, int16(beyond))
			}
		}
	}
	return true
}

// What a move costs the search. Deciding a gate costs extra, and shutting one most, since that is what cuts
// the empty blocks apart: it keeps the snake close to itself and to the walls, and saves about 4% of the moves.
const plainCost, openingCost, shuttingCost = 1, 2, 3

// quickerThroughGate searches for the cheapest way to the food, among the gates as they will be when the head gets there.
func (p position) quickerThroughGate() bool {
	type path struct {
		end, moves  int16
		unpaid      uint8 // it reaches its end after this many more rounds of the search
		throughGate bool
	}
	var reached [(snake.MaxSide + 2) * (snake.MaxSide + 2)]bool
	paths, next := make([]path, 0, 256), make([]path, 0, 256)
	extend := func(from path, to snake.Spot, cost uint8) {
		if !reached[to] {
			next = append(next, path{int16(to), from.moves + 1, cost - 1, from.throughGate})
		}
	}
	extend(path{throughGate: true}, p.cells[p.Head()].through, openingCost)
	extend(path{}, p.cells[p.Head()].around, shuttingCost)
	for len(next) > 0 {
		paths, next = next, paths[:0]
		for _, way := range paths {
			end, moves := snake.Spot(way.end), int(way.moves)
			switch {
			case reached[end]:
				continue
			case way.unpaid > 0:
				way.unpaid--
				next = append(next, way)
				continue
			case end == p.Food():
				return way.throughGate
			}
			reached[end] = true
			c := &p.cells[end]
			if state := p.gate(end, moves); state == undecided && !p.entered(p.cells[c.through].block, moves) {
				extend(way, c.through, openingCost)
				extend(way, c.around, shuttingCost)
			} else {
				extend(way, c.next(state == open), plainCost)
			}
		}
	}
	return false
}
