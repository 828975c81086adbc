package play

import (
	"cmp"
	"sync"

	"github.com/snakeq/snakeq/engine/eval"
	"github.com/snakeq/snakeq/engine/sense"
	"github.com/snakeq/snakeq/engine/snake"
)

// Setup describes a new game.
type Setup struct {
	Width, Height int
	Board         *snake.Board // if set, the game starts here instead
	Seed          uint64
	// EvaluationGame, from 1, is that game of the evaluation with Seed. With 0, Seed is the game's own.
	EvaluationGame int
	Player         Player
	Observation    *sense.Observation // of View.State; nil follows the player
}

// deal returns the first position, if the player can play it.
func (s Setup) deal() (position *snake.Game, err error) {
	switch {
	case s.Board != nil:
		if position, err = snake.FromBoard(*s.Board, s.Seed); err != nil {
			return nil, refuseBoard("board", err)
		}
	case s.EvaluationGame > 0:
		position = eval.Options{Width: s.Width, Height: s.Height, Seed: s.Seed}.NewGame(s.EvaluationGame - 1)
	default:
		position = snake.New(s.Width, s.Height, s.Seed)
	}
	return position, s.Player.check(position)
}

// Game is a live game. It is safe for concurrent use.
type Game struct {
	games          *Games
	id             string
	seed           uint64
	evaluationGame int
	observation    *sense.Observation

	mu       sync.Mutex
	position *snake.Game
	player   Player
	last     *stepRecord // if its order can be repeated
}

// View is a game at one moment.
type View struct {
	ID             string          `json:"id"`
	Policy         string          `json:"policy"`
	Observation    string          `json:"observation"`
	Seed           uint64          `json:"seed"`
	EvaluationGame int             `json:"evaluation_game,omitzero"`
	Board          snake.Board     `json:"board"`
	Heading        snake.Direction `json:"heading"`
	Score          int             `json:"score"`
	Steps          int             `json:"steps"`
	State          []float32       `json:"state"`
	Terminated     bool            `json:"terminated"`
	Truncated      bool            `json:"truncated"`
	Outcome        *snake.Outcome  `json:"outcome"`
	// Next explains what the player would do on this board.
	Next *Decision `json:"next,omitzero"`
}

// View returns the game as it stands.
func (g *Game) View(explain bool) View {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.view(explain)
}

// HandTo replaces the game's player.
func (g *Game) HandTo(p Player, explain bool) (View, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if err := g.setPlayer(p, g.position); err != nil {
		return View{}, err
	}
	return g.view(explain), nil
}

// setPlayer hands the game to p, if p can play on from the position and there is room for its weights.
func (g *Game) setPlayer(p Player, position *snake.Game) error {
	if err := p.check(position); err != nil {
		return err
	}
	if err := g.games.swapNetwork(g.id, p.Network); err != nil {
		return err
	}
	g.player = p
	return nil
}

func (g *Game) view(explain bool) View {
	observation := cmp.Or(g.observation, g.player.observation())
	outcome := g.position.Outcome()
	view := View{
		ID:             g.id,
		Policy:         g.player.Name,
		Observation:    observation.Name,
		Seed:           g.seed,
		EvaluationGame: g.evaluationGame,
		Board:          g.position.Board(),
		Heading:        g.position.Heading(),
		Score:          g.position.Score(),
		Steps:          g.position.Steps(),
		State:          make([]float32, observation.Width()),
		Terminated:     outcome.Terminated(),
		Truncated:      outcome.Truncated(),
	}
	s := borrowScratch()
	defer s.release()
	s.sensor.Observe(observation, g.position, view.State)
	if outcome != snake.Playing {
		view.Outcome = &outcome
	} else if explain {
		// A policy that overflows, or a bot led off its cycle, has no next move. Asking it to step says why.
		if next, err := s.decide(g.player, g.position, true); err == nil {
			view.Next = &next
		}
	}
	return view
}
