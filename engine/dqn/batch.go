package dqn

import (
	"hash/maphash"

	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/nn/kernel"
	"github.com/snakeq/snakeq/engine/nn/learner"
)

// batch is the working memory of an update.
type batch struct {
	learner.Batch
	width                  int
	positions              []position
	samples                []sample
	records, nextRecords   [][]byte  // the states, as the replay holds them
	nextStates             []float32 // rows of width values
	nextRows               []int32   // each sample's row of nextStates
	distinct               *distinct
	importance             []float32
	scratch, onlineScratch nn.Scratch
}

func newBatch(rows, width int) batch {
	return batch{
		width: width, positions: make([]position, rows), samples: make([]sample, rows),
		records: make([][]byte, rows), nextRecords: make([][]byte, rows),
		Batch:      learner.Batch{States: make([]float32, rows*width), Actions: make([]uint8, rows), Targets: make([]float32, rows)},
		nextStates: make([]float32, rows*width), nextRows: make([]int32, rows), importance: make([]float32, rows),
		distinct: &distinct{seed: maphash.MakeSeed()},
	}
}

// load reads the n-step sample that begins at each of the transitions.
func (b *batch) load(r *replay, transitions []position, now int64) *batch {
	rows := len(transitions)
	b.samples, b.Actions, b.Targets = b.samples[:rows], b.Actions[:rows], b.Targets[:rows]
	b.States = b.States[:rows*b.width]
	records, nextRecords := b.records[:rows], b.nextRecords[:rows]
	// A loop without branches lets its cache misses overlap.
	for i, p := range transitions {
		b.Actions[i], records[i] = r.action(p), r.state(p)
	}
	for i, p := range transitions {
		b.samples[i] = r.nStepSample(p, now)
		nextRecords[i], b.nextRows[i] = b.samples[i].next, int32(i)
	}
	r.settle(now)
	if b.width <= mostValuesToRepeat && rows >= fewestRowsToRepeat {
		nextRecords = b.distinct.compact(nextRecords, b.nextRows)
	}
	b.nextStates = b.nextStates[:len(nextRecords)*b.width]
	kernel.Unpack(b.States, records)
	kernel.Unpack(b.nextStates, nextRecords)
	return b
}
