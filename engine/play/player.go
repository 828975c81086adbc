package play

import (
	"context"

	"github.com/snakeq/snakeq/engine/bots"
	"github.com/snakeq/snakeq/engine/catalog"
	"github.com/snakeq/snakeq/engine/cores"
	"github.com/snakeq/snakeq/engine/sense"
	"github.com/snakeq/snakeq/engine/snake"
)

// Player chooses moves on a board. It is a learned policy or, if Bot is set, a hand-written bot,
// whose Policy has nothing but the name.
type Player struct {
	catalog.Policy
	Bot *bots.Bot
}

// Find returns the bot or the policy that ref names.
func Find(ctx context.Context, policies *catalog.Catalog, ref string) (Player, error) {
	bot, err := bots.Find(ref)
	if err != nil {
		return Player{}, err
	}
	if bot != nil {
		return Player{catalog.Policy{Name: bot.Name}, bot}, nil
	}
	policy, err := policies.Resolve(ctx, ref)
	return Player{Policy: policy}, err
}

// check says why the player cannot play on from a position. A policy plays from any.
func (p Player) check(game *snake.Game) error {
	if p.Bot == nil || game.Outcome() != snake.Playing {
		return nil
	}
	return p.Bot.Check(game)
}

// observation is what the player sees. A bot reads the board itself, and its games show the simplest one.
func (p Player) observation() *sense.Observation {
	if p.Bot != nil {
		return sense.Flags
	}
	return p.Observation
}

const (
	// sliceWork is a few milliseconds, counted in multiplications.
	sliceWork = 1 << 25
	// cellWork is about what it costs to sense one cell of a board.
	cellWork = 32
)

func (p Player) networkWork() int {
	if p.Bot != nil {
		return 0
	}
	return int(p.Network.Shape().Parameters())
}

// inSlices does a job's first slice at once, so that a short job never queues, and the rest in turns on the budget.
func inSlices(ctx context.Context, budget *cores.Budget, slice func() (done bool, err error)) error {
	if done, err := slice(); done || err != nil {
		return err
	}
	return budget.Run(ctx, 1, func(int) (bool, error) { return slice() })
}

// playOn lets the player make up to that many moves, and tells moved of each. It stops where the game ends.
func playOn(ctx context.Context, budget *cores.Budget, p Player, game *snake.Game, moves int, moved func(action snake.Action, reward float32, q QValues)) error {
	if err := p.check(game); err != nil {
		return err
	}
	s := borrowScratch()
	defer s.release()
	perSlice := max(1, sliceWork/(p.networkWork()+cellWork*game.Grid().Area()))
	return inSlices(ctx, budget, func() (done bool, err error) {
		for range perSlice {
			action, q, err := s.choose(p, game)
			if err != nil {
				return false, err
			}
			moved(action, game.Step(action), q)
			if moves--; moves <= 0 || game.Outcome() != snake.Playing {
				return true, nil
			}
		}
		return false, nil
	})
}
