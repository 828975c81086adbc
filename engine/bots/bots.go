// Package bots holds hand-written players, the baselines that learned policies are measured against.
// Nothing that trains may import it, so no bot can help a learner.
package bots

import (
	"strings"

	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/snake"
)

// Prefix begins the name of every bot. No policy's name can hold a colon.
const Prefix = "bot:"

// Bot is a hand-written player. Its move depends on the position alone, so any of its games replays
// exactly, even one move at a time. It is safe for concurrent use.
type Bot struct {
	Name        string `json:"name"`
	Description string `json:"description"`

	act        func(*snake.Game) snake.Action
	needsCycle bool
}

// All lists the bots, simplest first.
var All = []*Bot{random, greedy, cycle, shortcut, lanes}

// Find returns the bot that ref names, in any letter case, or nil if ref does not begin with Prefix.
func Find(ref string) (*Bot, error) {
	name := strings.ToLower(ref)
	if !strings.HasPrefix(name, Prefix) {
		return nil, nil
	}
	var names []string
	for _, bot := range All {
		if bot.Name == name {
			return bot, nil
		}
		names = append(names, bot.Name)
	}
	return nil, fault.Errorf(fault.NotFound, "there is no bot %.80q: give one of %s", ref, strings.Join(names, ", "))
}

// Act chooses the move in a game that is not over. The game must be new, have passed Check, or have been
// played by this bot since.
func (b *Bot) Act(g *snake.Game) snake.Action { return b.act(g) }

// CheckSize says why the bot cannot play on a board of that size, or returns nil.
func (b *Bot) CheckSize(width, height int) error {
	if b.needsCycle && width%2 == 1 && height%2 == 1 {
		return fault.Invalidf("policy", "%s cannot play on %dx%d: it follows a Hamiltonian cycle, and a board whose sides are both odd has none; make one side even",
			b.Name, width, height)
	}
	return nil
}

// Check says why the bot cannot play on from a position, or returns nil.
func (b *Bot) Check(g *snake.Game) error {
	if err := b.CheckSize(g.Grid().Width, g.Grid().Height); err != nil || !b.needsCycle {
		return err
	}
	if _, ok := positionOf(g).spanningTree(); !ok {
		return fault.Invalidf("policy", "%s cannot play from this position: the snake must lie along one of the bot's Hamiltonian cycles, as it does from the start of a game; use %s or %s, which play from anywhere",
			b.Name, lanes.Name, greedy.Name)
	}
	return nil
}

// actionTo is the move that enters a cell next to the head.
func actionTo(g *snake.Game, next snake.Spot) snake.Action {
	for _, a := range [...]snake.Action{snake.TurnRight, snake.TurnLeft} {
		if g.Next(a) == next {
			return a
		}
	}
	return snake.Straight
}
