// Package envs steps batches of games for agents that live in other programs.
package envs

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/snakeq/snakeq/engine/eval"
	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/snake"
	"github.com/snakeq/snakeq/engine/stream"
)

// MaxCount is the most games in a batch.
const MaxCount = 4096

// Autoreset says when a game that has ended is replaced. The modes are Gymnasium's.
type Autoreset string

const (
	SameStep Autoreset = "same_step" // at once; its last state goes to FinalStates
	NextStep Autoreset = "next_step" // by the next step, which ignores its move
	Disabled Autoreset = "disabled"  // only by Reset; until then it ignores its moves
)

// Reversal says what a direction does that points back into the snake's neck. Other people's games differ in this.
type Reversal string

const (
	Refuse   Reversal = "refuse"
	Straight Reversal = "straight"
	Crash    Reversal = "crash"
)

// Setup describes a batch. The caller has checked each value's range.
type Setup struct {
	Count       int       `json:"count"`
	Width       int       `json:"width"`
	Height      int       `json:"height"`
	Observation string    `json:"observation"`
	Seed        uint64    `json:"seed"`
	Autoreset   Autoreset `json:"autoreset"`
	Reversal    Reversal  `json:"reversal"`
	// Evaluation deals the games of the evaluation with that seed. Autoreset must be Disabled.
	Evaluation bool `json:"-"`
	// WithBoards is for whoever words the replies.
	WithBoards bool `json:"-"`
}

func (s Setup) evalOptions() eval.Options {
	return eval.Options{Games: s.Count, Width: s.Width, Height: s.Height, Seed: s.Seed}
}

// finalStates is how many a step may give.
func (s Setup) finalStates() int {
	if s.Autoreset == SameStep {
		return s.Count
	}
	return 0
}

// bytes is a little more than the memory of a batch.
func (s Setup) bytes() int64 {
	const perBatch, perGame, perCell = 16 << 10, 1 << 10, 8
	size := newObserver(s).size
	return int64(perBatch + s.Count*(perGame+perCell*(s.Width+2)*(s.Height+2)) + timestepBytes(s.Count, size) + 4*size*s.finalStates())
}

// Batch is games that move in lockstep. Only one goroutine at a time may use it, which Batches sees to.
type Batch struct {
	ID string
	Setup
	Last Timestep

	envs     []env
	observer *observer
}

// env is a place in a batch, where one game follows another.
type env struct {
	game  *snake.Game
	seeds rand.PCG // of the games to come
}

func newBatch(id string, setup Setup) *Batch {
	b := &Batch{ID: id, Setup: setup, envs: make([]env, setup.Count), observer: newObserver(setup)}
	b.Last = newTimestep(setup.Count, b.observer.size, setup.finalStates())
	for i := range b.envs {
		if e := &b.envs[i]; setup.Evaluation {
			e.game = setup.evalOptions().NewGame(i)
		} else {
			e.seeds = seedsOf(setup.Seed, i)
			e.game = snake.New(setup.Width, setup.Height, e.seeds.Uint64())
		}
		b.observer.observe(b.envs[i].game, b.state(i))
	}
	return b
}

func seedsOf(seed uint64, place int) rand.PCG { return *stream.New(seed, stream.Env+uint64(place)) }

// StateShape is the shape of one game's state.
func (b *Batch) StateShape() []int { return b.observer.shape }

// Game is the game that is now in a place. Do not change it.
func (b *Batch) Game(i int) *snake.Game { return b.envs[i].game }

func (b *Batch) state(i int) []float32 { return b.Last.States[i*b.observer.size:][:b.observer.size] }

// Moves holds a snake.Action for each game, or a snake.Direction.
type Moves struct {
	Values     []byte
	Directions bool
}

// NoMove may stand for the move of a game that ignores it.
const NoMove = 255

// Step makes one move in every game. After an error nothing has moved.
func (b *Batch) Step(moves Moves) error {
	if err := b.check(moves); err != nil {
		return err
	}
	b.Last.FinalStates = b.Last.FinalStates[:0]
	for i, move := range moves.Values {
		switch {
		case !b.waiting(i):
			b.move(i, move, moves.Directions)
		case b.Autoreset == NextStep:
			b.restart(i)
		default:
			b.Last.Rewards[i] = 0
		}
	}
	return nil
}

// waiting reports a game that has ended and has not been replaced.
func (b *Batch) waiting(i int) bool {
	return b.Last.Outcomes[i] != snake.Playing && b.Autoreset != SameStep
}

func (b *Batch) check(moves Moves) error {
	field, choices, allowed := "actions", byte(snake.Actions), "0, 1 or 2, for straight, right or left"
	if moves.Directions {
		field, choices, allowed = "directions", 4, "0, 1, 2 or 3, for up, right, down or left"
	}
	if len(moves.Values) != b.Count {
		return fault.Refuse(field, "has %d entries; it must have %d, one for each game", len(moves.Values), b.Count)
	}
	mayReverse := moves.Directions && b.Reversal == Refuse
	for i, move := range moves.Values {
		if move < choices && !mayReverse || b.waiting(i) {
			continue
		}
		if move >= choices {
			return fault.Refuse(fmt.Sprintf("%s[%d]", field, i), "is no move, but its game is still playing; it must be %s", allowed)
		}
		heading := b.envs[i].game.Heading()
		if _, ok := heading.Toward(snake.Direction(move)); !ok {
			return fault.Refuse(fmt.Sprintf("%s[%d]", field, i), `is %s, which would reverse a snake that heads %s; `+
				`to allow that, create the batch with "reversal": %q or %q`, snake.Direction(move), heading, Straight, Crash)
		}
	}
	return nil
}

func (b *Batch) move(i int, move byte, isDirection bool) {
	e, last := &b.envs[i], &b.Last
	action, forward := snake.Action(move), true
	if isDirection {
		action, forward = e.game.Heading().Toward(snake.Direction(move))
	}
	if forward || b.Reversal == Straight {
		reward := e.game.Step(action)
		last.record(i, e.game, reward, e.game.Outcome())
	} else {
		// The rules know no such move, so it is counted here as they count any other crash.
		last.record(i, e.game, snake.DeathReward, snake.Body)
		last.Steps[i]++
	}
	state := b.state(i)
	b.observer.observe(e.game, state)
	if last.Outcomes[i] != snake.Playing && b.Autoreset == SameStep {
		last.FinalStates = append(last.FinalStates, state...)
		e.game.Reset(e.seeds.Uint64())
		b.observer.observe(e.game, state)
	}
}

func (b *Batch) restart(i int) {
	e := &b.envs[i]
	e.game.Reset(e.seeds.Uint64())
	b.observer.observe(e.game, b.state(i))
	b.Last.record(i, e.game, 0, snake.Playing)
}

// Restart says which games to replace, and with what. Without a seed, each place goes on to its next game.
type Restart struct {
	Mask  []bool    // nil for all
	Seed  *uint64   // as for a new batch
	Seeds []*uint64 // each as for a batch of one game
}

// Reset replaces games. After an error nothing has changed.
func (b *Batch) Reset(r Restart) error {
	switch {
	case b.Evaluation:
		return fault.Errorf(fault.Conflict, "the games of an evaluation are played once; create another batch")
	case r.Seed != nil && r.Seeds != nil:
		return fault.Refuse("seeds", "and seed are given together; give just one of them")
	case r.Mask != nil && len(r.Mask) != b.Count:
		return fault.Refuse("mask", "has %d entries; it must have %d, one for each game", len(r.Mask), b.Count)
	case r.Seeds != nil && len(r.Seeds) != b.Count:
		return fault.Refuse("seeds", "has %d entries; it must have %d, one for each game", len(r.Seeds), b.Count)
	}
	b.Last.FinalStates = b.Last.FinalStates[:0]
	for i := range b.envs {
		e := &b.envs[i]
		if r.Mask != nil && !r.Mask[i] {
			if b.Autoreset == SameStep {
				b.Last.record(i, e.game, 0, snake.Playing) // an end that was reported would now lack its final state
			}
			continue
		}
		if r.Seed != nil {
			e.seeds = seedsOf(*r.Seed, i)
		} else if r.Seeds != nil && r.Seeds[i] != nil {
			e.seeds = seedsOf(*r.Seeds[i], 0)
		}
		b.restart(i)
	}
	if r.Seed != nil && r.Mask == nil {
		b.Seed = *r.Seed
	}
	return nil
}

// Summary is that of an evaluation whose games have all ended, and otherwise nil.
func (b *Batch) Summary() *eval.Evaluation {
	if !b.Evaluation || slices.Contains(b.Last.Outcomes, snake.Playing) {
		return nil
	}
	match := make(eval.Match, b.Count)
	for i := range match {
		match[i].Result = eval.Result{Score: int(b.Last.Scores[i]), Steps: int(b.Last.Steps[i]), Outcome: b.Last.Outcomes[i]}
	}
	return new(match.Summary(b.evalOptions()))
}
