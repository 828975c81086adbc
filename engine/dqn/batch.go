package dqn

import (
	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/nn/kernel"
)

// batch is the working memory of an update.
type batch struct {
	width              int
	positions          []position
	samples            []sample
	states, nextStates []float32 // a row of width values for each sample
	actions            []uint8
	targets            []float32
	scratch            nn.Scratch
}

func newBatch(rows, width int) batch {
	return batch{
		width: width, positions: make([]position, rows), samples: make([]sample, rows),
		states: make([]float32, rows*width), nextStates: make([]float32, rows*width),
		actions: make([]uint8, rows), targets: make([]float32, rows),
	}
}

// load reads the n-step sample that begins at each of the transitions.
func (b *batch) load(r *replay, transitions []position, now int64) *batch {
	rows := len(transitions)
	b.samples, b.actions, b.targets = b.samples[:rows], b.actions[:rows], b.targets[:rows]
	b.states, b.nextStates = b.states[:rows*b.width], b.nextStates[:rows*b.width]
	for i, p := range transitions {
		b.samples[i] = r.nStepSample(p, now)
		// The replay is far larger than the cache: have every row on its way at once.
		kernel.Prefetch(b.samples[i].state)
		kernel.Prefetch(b.samples[i].next)
	}
	for i, s := range b.samples {
		kernel.Unpack(b.states[i*b.width:][:b.width], s.state)
		kernel.Unpack(b.nextStates[i*b.width:][:b.width], s.next)
		b.actions[i] = uint8(s.action)
	}
	return b
}
