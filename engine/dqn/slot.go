package dqn

import (
	"math/rand/v2"

	"github.com/snakeq/snakeq/engine/snake"
)

// slot plays one of the lockstep games, and starts another when it ends. Its
// exported fields go into snapshots.
type slot struct {
	Game *snake.Game
	// Saved is a position from an earlier game, if one has been kept.
	Saved *snake.Game
	// The score and steps with which Game began, if that was midway.
	StartScore, StartSteps int
	Source                 *rand.PCG

	random *rand.Rand
}

// A position is saved at one meal in saveOdds, unless the board is too full
// for much to be left to play.
const (
	saveOdds     = 8
	saveFullness = 0.7
)

func newSlot(c *Config, number int) *slot {
	s := &slot{Source: newRandom(c.Seed, slotStream+uint64(number))}
	s.random = rand.New(s.Source)
	width, height := c.boardOf(number)
	s.Game = snake.New(width, height, s.random.Uint64())
	return s
}

// boardOf gives a slot's board. Practice boards are interleaved with the
// target, so that both get every rate of exploration. A small board reaches
// the crowded endgame, where the skill lies, in far fewer moves.
func (c *Config) boardOf(slot int) (width, height int) {
	practiceBefore := int(float64(slot) * c.PracticeShare)
	if int(float64(slot+1)*c.PracticeShare) == practiceBefore {
		return c.Width, c.Height
	}
	// Sides are even, as a board with two odd sides can be filled only by luck.
	percent := c.PracticeSizes[practiceBefore%len(c.PracticeSizes)]
	scale := func(side int) int { return min(snake.MaxSide, max(snake.MinSide, (side*percent+100)/200*2)) }
	return scale(c.Width), scale(c.Height)
}

// play makes one move: the greedy one or, with chance epsilon, any of the
// three. It returns the move for the replay and whether the game is over.
func (s *slot) play(c *Config, greedy snake.Action, epsilon float64) (m move, over bool) {
	action := greedy
	if epsilon > 0 && s.random.Float64() < epsilon {
		action = snake.Action(s.random.IntN(snake.Actions))
	}
	m = move(action)
	if action != greedy {
		m |= explored
		if c.UndoFatal && !s.Game.IsFree(s.Game.Next(action)) {
			return m | died | terminated, false
		}
	}

	switch s.Game.Step(action) {
	case snake.FoodReward:
		m |= ate
		s.maybeSave(c)
	case snake.DeathReward:
		m |= died
	}

	starved := c.HungerLimit > 0 && float64(s.Game.Hunger()) > c.HungerLimit*float64(s.Game.Grid().Area())
	switch outcome := s.Game.Outcome(); {
	case outcome.Terminated() || starved:
		return m | terminated, true
	case outcome.Truncated():
		return m | truncated, true
	}
	return m, false
}

func (s *slot) maybeSave(c *Config) {
	grid := s.Game.Grid()
	if c.RestartShare == 0 || float64(s.Game.Length()) > saveFullness*float64(grid.Area()) || s.random.IntN(saveOdds) != 0 {
		return
	}
	if s.Saved == nil {
		s.Saved = snake.New(grid.Width, grid.Height, 0)
	}
	s.Saved.CopyFrom(s.Game)
}

// finish scores the game that is over and begins the next.
func (s *slot) finish(c *Config) Score {
	game := s.Game
	score := Score{
		Score: game.Score(), Steps: game.Steps() - s.StartSteps, Outcome: game.Outcome(),
		Width: game.Grid().Width, Height: game.Grid().Height, StartScore: s.StartScore,
	}
	if score.Outcome == snake.Playing {
		score.Outcome = snake.Stalled // by the hunger limit
	}
	if s.Saved != nil && s.random.Float64() < c.RestartShare {
		game.CopyFrom(s.Saved)
		game.Reseed(s.random.Uint64())
	} else {
		game.Reset(s.random.Uint64())
	}
	s.StartScore, s.StartSteps = game.Score(), game.Steps()
	return score
}
