package eval

import (
	"context"

	"github.com/snakeq/snakeq/engine/cores"
	"github.com/snakeq/snakeq/engine/snake"
)

// Bot is a player that has no network. It must be safe for concurrent use. Training imports this package,
// so the bots themselves stay out of it.
type Bot interface {
	Act(*snake.Game) snake.Action
}

// botSliceWork is moves times cells, for each game in a slice: a bot may search the whole board for one move.
const botSliceWork = 1 << 16

// PlayBot is PlayPolicy for a bot.
func PlayBot(ctx context.Context, bot Bot, options Options, budget *cores.Budget) (Match, error) {
	moves := min(sliceMoves, botSliceWork/(options.Width*options.Height))
	return playAll(ctx, options, budget, func(m Match, threads int) error {
		live := m.live()
		cores.Parallel(threads, len(live), func(i int) {
			for e, left := live[i], moves; left > 0 && e.Game != nil; left-- {
				e.Game.Step(bot.Act(e.Game))
				e.endIfOver()
			}
		})
		return nil
	})
}
