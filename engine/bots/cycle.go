package bots

import "github.com/snakeq/snakeq/engine/snake"

var cycle = &Bot{
	Name: Prefix + "cycle",
	Description: "Hand-written: follows one Hamiltonian cycle, a loop through every cell, and so wins slowly but surely. " +
		"It takes shortcuts only while it is so short that it could stall on the way round. One side of the board must be even.",
	act:        actOnCycle,
	needsCycle: true,
}

func actOnCycle(g *snake.Game) snake.Action {
	p := positionOf(g)
	if snake.Patience*g.Length() < 2*g.Grid().Area() {
		return p.move(p.opensGateForFood())
	}
	return p.move(p.opensGateOnCycle())
}

func (p position) move(gateOpen bool) snake.Action {
	return actionTo(p.Game, p.cells[p.Head()].next(gateOpen))
}

// opensGateOnCycle follows the fixed cycle, or the one most like it that holds the body. That one can only
// grow more like it as the tail moves on, so it soon settles, and passes the food.
func (p position) opensGateOnCycle() bool {
	for d, fixed := range p.fixed {
		for i, links := range p.Links(snake.Direction(d)) {
			if links&^fixed[i] != 0 {
				gateOpen, _ := p.spanningTree()
				return gateOpen
			}
		}
	}
	return p.cells[p.Head()].onFixedGate
}
