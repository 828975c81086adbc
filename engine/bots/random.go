package bots

import (
	"github.com/snakeq/snakeq/engine/snake"
	"github.com/snakeq/snakeq/engine/stream"
)

var random = &Bot{
	Name:        Prefix + "random",
	Description: "Hand-written: picks any of the three moves, fatal or not, with equal chance.",
	act:         actRandomly,
}

// actRandomly seeds each draw with the position. The hunger is part of it, so no draw comes round again.
func actRandomly(g *snake.Game) snake.Action {
	cells := uint64(g.Head())<<32 | uint64(g.Tail())<<16 | uint64(g.Food())
	counts := uint64(g.Hunger())<<32 | uint64(g.Length())<<16 | uint64(g.Heading())
	return snake.Action(stream.New(cells, counts).Uint64() % snake.Actions)
}
