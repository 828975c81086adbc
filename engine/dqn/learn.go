package dqn

import (
	"errors"

	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/nn/kernel"
	"github.com/snakeq/snakeq/engine/snake"
)

// learn makes the updates that are owed for the moves and games played since
// it was last called.
func (t *Trainer) learn() error {
	c := &t.config
	for ; t.LearnedTicks < t.Ticks; t.LearnedTicks++ {
		if c.UpdateEachMove {
			if err := t.update(t.movesAt(t.LearnedTicks)); err != nil {
				return err
			}
		}
		if c.BatchEvery == "move" {
			if err := t.update(t.sample()); err != nil {
				return err
			}
		}
	}
	for t.LearnedGames < t.EndedGames {
		if c.BatchEvery == "game" {
			if err := t.update(t.sample()); err != nil {
				return err
			}
		}
		t.LearnedGames++
		t.copyTargetAt(t.LearnedGames, c.TargetEveryGames)
	}
	return nil
}

// update takes one gradient step that moves Q(state, action) towards its
// target, for each of the transitions.
func (t *Trainer) update(transitions []position) error {
	states, actions, tdTargets := t.targets(transitions)
	if _, err := t.learner.Update(states, actions, tdTargets, t.learningRate()); errors.Is(err, nn.ErrDiverged) {
		return t.diverged("the loss")
	} else if err != nil {
		return err
	}
	t.Updates++
	t.LearnedRows += int64(len(transitions))
	t.copyTargetAt(t.Updates, t.config.TargetEveryUpdates)
	return nil
}

// targets reads the transitions from the replay and works out what the network
// should have said of each:
//
//	reward + discount * max Q'(next)
//
// Q' is the target network. The discount is 0 where the game terminated, but
// not where it merely stalled.
func (t *Trainer) targets(transitions []position) (states []float32, actions []uint8, tdTargets []float32) {
	c, b, rows := &t.config, &t.batch, len(transitions)
	for i, p := range transitions {
		b.stretches[i] = t.replay.follow(p, c, t.Ticks)
		// The replay is far larger than the cache: have every row on its way at once.
		kernel.Prefetch(b.stretches[i].state)
		kernel.Prefetch(b.stretches[i].next)
	}
	for i, s := range b.stretches[:rows] {
		kernel.Unpack(b.states[i*b.width:][:b.width], s.state)
		kernel.Unpack(b.nextStates[i*b.width:][:b.width], s.next)
		b.actions[i] = uint8(s.action)
	}
	states, actions, tdTargets = b.states[:rows*b.width], b.actions[:rows], b.tdTargets[:rows]

	nextQ := t.orLearner(t.target).Forward(&b.scratch, b.nextStates[:rows*b.width])
	for i, s := range b.stretches[:rows] {
		q := nextQ[i*snake.Actions:]
		tdTargets[i] = float32(c.RewardScale)*s.reward + s.discount*max(q[0], q[1], q[2])
	}
	return states, actions, tdTargets
}

func (t *Trainer) copyTargetAt(count, every int64) {
	if every > 0 && count%every == 0 {
		t.target.CopyFrom(t.learner.Network())
	}
}

// sample draws a batch from the replay.
func (t *Trainer) sample() []position {
	return t.replay.sample(t.batch.positions[:0], t.config.BatchSize, t.Ticks, t.random)
}

// movesAt lists every lockstep game's move at one tick.
func (t *Trainer) movesAt(tick int64) []position {
	positions := t.batch.positions[:len(t.slots)]
	for lane := range positions {
		positions[lane] = position{lane, tick}
	}
	return positions
}

// batch is the working memory of an update.
type batch struct {
	width              int
	positions          []position
	stretches          []stretch
	states, nextStates []float32 // rows x width
	actions            []uint8
	tdTargets          []float32
	scratch            nn.Scratch
}

func newBatch(rows, width int) batch {
	return batch{
		width:     width,
		positions: make([]position, rows), stretches: make([]stretch, rows),
		states: make([]float32, rows*width), nextStates: make([]float32, rows*width),
		actions: make([]uint8, rows), tdTargets: make([]float32, rows),
	}
}
