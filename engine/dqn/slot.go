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

	// Opening marks a slot that plays only the start of each game. In whole games
	// a short snake is so rare that the network forgets how to steer one.
	Opening bool
	// Ending is a nearly full board from the latest game that got so far. The last
	// meals are a sliver of a game, and a network that has seldom won dares not eat them.
	Ending      *snake.Game
	ReplaysLeft int
	Replaying   bool

	random *rand.Rand
}

// A position is saved at one meal in saveOdds, unless the board is too full
// for much to be left to play.
const (
	saveOdds     = 8
	saveFullness = 0.7
)

// endingFullness is where an ending begins: twelve meals from the win on 20x20.
const endingFullness = 0.97

func newSlot(c *Config, number int) *slot {
	s := &slot{Source: newRandom(c.Seed, slotStream+uint64(number)), Opening: c.rehearsesOpening(number)}
	s.random = rand.New(s.Source)
	width, height := c.boardOf(number)
	s.Game = snake.New(width, height, s.random.Uint64())
	return s
}

// interleave picks a share of the numbers from 0 up, evenly spaced, so that every
// kind of slot gets every rate of exploration. It never picks 0.
func interleave(number int, share float64) (picked bool, pickedBefore int) {
	pickedBefore = int(float64(number) * share)
	return int(float64(number+1)*share) > pickedBefore, pickedBefore
}

// boardOf gives a slot's board. A small board reaches the crowded endgame,
// where the skill lies, in far fewer moves.
func (c *Config) boardOf(slot int) (width, height int) {
	practises, practiceBefore := interleave(slot, c.PracticeShare)
	if !practises {
		return c.Width, c.Height
	}
	// Sides are even, as a board with two odd sides can be filled only by luck.
	percent := c.PracticeSizes[practiceBefore%len(c.PracticeSizes)]
	scale := func(side int) int { return min(snake.MaxSide, max(snake.MinSide, (side*percent+100)/200*2)) }
	return scale(c.Width), scale(c.Height)
}

func (c *Config) rehearsesOpening(slot int) bool {
	practises, practiceBefore := interleave(slot, c.PracticeShare)
	rehearses, _ := interleave(slot-practiceBefore, c.OpeningShare)
	return rehearses && !practises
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
	case outcome.Truncated() || s.Opening && m&ate != 0 && s.Game.Steps() > openingMoves(s.Game.Grid()):
		return m | truncated, true
	}
	return m, false
}

// openingMoves is the least that an opening lasts. It ends at the next meal, so that a loop is never cut short.
func openingMoves(grid *snake.Grid) int { return max(grid.Area(), stallGap) }

// maybeSave keeps the position after a meal, if later games should begin from it.
func (s *slot) maybeSave(c *Config) {
	length, area := s.Game.Length(), float64(s.Game.Grid().Area())
	switch {
	case s.Opening:
	case c.RestartShare > 0 && float64(length) <= saveFullness*area && s.random.IntN(saveOdds) == 0:
		s.Saved = s.copyOfGame(s.Saved)
	case c.EndingReplays > 0 && length == int(endingFullness*area):
		s.Ending, s.ReplaysLeft = s.copyOfGame(s.Ending), c.EndingReplays
	}
}

// copyOfGame reuses the memory of spare, unless that is nil.
func (s *slot) copyOfGame(spare *snake.Game) *snake.Game {
	if spare == nil {
		spare = snake.New(s.Game.Grid().Width, s.Game.Grid().Height, 0)
	}
	spare.CopyFrom(s.Game)
	return spare
}

// finish scores the game that is over, unless it was a rehearsal, and begins the next.
func (s *slot) finish(c *Config) (score Score, scored bool) {
	game := s.Game
	score = Score{
		Score: game.Score(), Steps: game.Steps() - s.StartSteps, Outcome: game.Outcome(),
		Width: game.Grid().Width, Height: game.Grid().Height, StartScore: s.StartScore,
	}
	if score.Outcome == snake.Playing {
		score.Outcome = snake.Stalled // by the hunger limit
	}
	scored = !s.Opening && !s.Replaying

	switch s.Replaying = s.ReplaysLeft > 0; {
	case s.Replaying:
		s.ReplaysLeft--
		game.CopyFrom(s.Ending)
		game.Reseed(s.random.Uint64())
	case s.Saved != nil && s.random.Float64() < c.RestartShare:
		game.CopyFrom(s.Saved)
		game.Reseed(s.random.Uint64())
	default:
		game.Reset(s.random.Uint64())
	}
	s.StartScore, s.StartSteps = game.Score(), game.Steps()
	return score, scored
}
