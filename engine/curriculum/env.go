// Package curriculum decides which games training plays. Whole games from the start would spend nearly
// all their moves where the agent has least to learn, so an Env also restarts from saved positions and
// rehearses openings and endings. It never chooses a move.
package curriculum

import (
	"math/rand/v2"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/snake"
	"github.com/snakeq/snakeq/engine/stream"
)

// Score is the result of one training game.
type Score struct {
	Game    int64         `json:"game"`
	Score   int           `json:"score"`
	Steps   int           `json:"steps"`
	Outcome snake.Outcome `json:"outcome"`
	Width   int           `json:"width"`
	Height  int           `json:"height"`
	// StartScore is above 0 if the game began midway.
	StartScore int `json:"start_score"`
	// RunSteps is the run's count of moves when the game ended.
	RunSteps int64 `json:"run_steps"`
}

// Env plays one of the lockstep games, and starts another when it ends.
type Env struct {
	Game *snake.Game
	// Random serves the env and whoever explores in it.
	Random *rand.Rand

	config *config.Config
	source *rand.PCG
	// The score and steps with which Game began, if that was midway.
	startScore, startSteps int
	// saved is a position from an earlier game, if one has been kept.
	saved *snake.Game
	// opening marks an env that plays only the start of each game. In whole games
	// a short snake is so rare that the network forgets how to steer one.
	opening bool
	// ending is a nearly full board from the latest game that got so far. The last
	// meals are a sliver of a game, and a network that has seldom won dares not eat them.
	ending      *snake.Game
	replaysLeft int
	replaying   bool
}

const (
	// A position is saved at one meal in saveOdds, unless the board is too full for much to be left to play.
	saveOdds     = 8
	saveFullness = 0.7
	// endingFullness is where an ending begins: twelve meals from the win on 20x20.
	endingFullness = 0.97
	// TruncationGap is less than the moves between any two truncated games of one env.
	TruncationGap = snake.Patience * snake.StartLength
)

// NewEnvs begins a run's lockstep games.
func NewEnvs(c *config.Config) []*Env {
	envs := make([]*Env, c.ParallelGames)
	for number := range envs {
		source := stream.New(c.Seed, stream.Env+uint64(number))
		width, height := c.BoardOf(number)
		envs[number] = &Env{
			Game: snake.New(width, height, source.Uint64()), Random: rand.New(source),
			config: c, source: source, opening: c.RehearsesOpening(number),
		}
	}
	return envs
}

// Events is what happened in one move, as flags. Snapshots hold these values.
type Events uint8

const (
	Ate Events = 8 << iota
	Died
	Terminated // no reward can follow
	Truncated  // the game was cut short, although it could have gone on
	Closer     // the move led towards the food; it is set only where that is rewarded
)

// Step makes a move, and reports whether the game is over, in which case Reset must follow.
// explored marks a random move that differs from the greedy one.
func (e *Env) Step(action snake.Action, explored bool) (events Events, over bool) {
	c, game := e.config, e.Game
	if explored && c.UndoFatal && !game.IsFree(game.Next(action)) {
		return Died | Terminated, false
	}
	if c.RewardCloser != 0 && policy.LeadsCloser(game, action) {
		events |= Closer
	}
	switch game.Step(action) {
	case snake.FoodReward:
		events |= Ate
		e.maybeSave()
	case snake.DeathReward:
		events |= Died
	}

	area := game.Grid().Area()
	starved := c.HungerLimit > 0 && float64(game.Hunger()) > c.HungerLimit*float64(area)
	// An opening ends at a meal, so that a loop is never cut short.
	openingOver := e.opening && events&Ate != 0 && game.Steps() > max(area, TruncationGap)
	switch {
	case game.Outcome().Terminated() || starved:
		return events | Terminated, true
	case game.Outcome().Truncated() || openingOver:
		return events | Truncated, true
	}
	return events, false
}

// maybeSave keeps the position after a meal, if later games should begin from it.
func (e *Env) maybeSave() {
	c, length, area := e.config, e.Game.Length(), float64(e.Game.Grid().Area())
	switch {
	case e.opening:
	case c.RestartShare > 0 && float64(length) <= saveFullness*area && e.Random.IntN(saveOdds) == 0:
		e.saved = e.copyOfGame(e.saved)
	case c.EndingReplays > 0 && length == int(endingFullness*area):
		e.ending, e.replaysLeft = e.copyOfGame(e.ending), c.EndingReplays
	}
}

// copyOfGame reuses the memory of spare, unless that is nil.
func (e *Env) copyOfGame(spare *snake.Game) *snake.Game {
	if spare == nil {
		spare = snake.New(e.Game.Grid().Width, e.Game.Grid().Height, 0)
	}
	spare.CopyFrom(e.Game)
	return spare
}

// Reset scores the game that is over, unless it was a rehearsal, and begins the next.
func (e *Env) Reset() (score Score, scored bool) {
	game := e.Game
	score = Score{
		Score: game.Score(), Steps: game.Steps() - e.startSteps, Outcome: game.Outcome(),
		Width: game.Grid().Width, Height: game.Grid().Height, StartScore: e.startScore,
	}
	if score.Outcome == snake.Playing {
		score.Outcome = snake.Stalled // by the hunger limit
	}
	scored = !e.opening && !e.replaying

	switch e.replaying = e.replaysLeft > 0; {
	case e.replaying:
		e.replaysLeft--
		game.CopyFrom(e.ending)
		game.Reseed(e.Random.Uint64())
	case e.saved != nil && e.Random.Float64() < e.config.RestartShare:
		game.CopyFrom(e.saved)
		game.Reseed(e.Random.Uint64())
	default:
		game.Reset(e.Random.Uint64())
	}
	e.startScore, e.startSteps = game.Score(), game.Steps()
	return score, scored
}
