package dqn

import (
	"bytes"
	"hash/maphash"
)

// A small observation has few states, so a batch repeats them, and the passes that only value a state can be
// spared for the repeats. A row's Q-values owe nothing to the rows beside it, so that changes no result.
const (
	mostValuesToRepeat = 16
	fewestRowsToRepeat = 32
)

// distinct finds the repeats in a batch. It may miss one, which costs only time.
type distinct struct {
	seed   maphash.Seed
	latest [1024]int32 // by hash: 1 + the row of the last state that had it
}

// compact drops the repeats from states, and writes where each of them now is to rows.
func (d *distinct) compact(states [][]byte, rows []int32) [][]byte {
	clear(d.latest[:])
	// A loop without branches lets its cache misses overlap.
	for i, state := range states {
		rows[i] = int32(maphash.Bytes(d.seed, state) % uint64(len(d.latest)))
	}
	kept := states[:0]
	for i, state := range states {
		latest := &d.latest[rows[i]]
		if *latest == 0 || !bytes.Equal(kept[*latest-1], state) {
			kept = append(kept, state)
			*latest = int32(len(kept))
		}
		rows[i] = *latest - 1
	}
	return kept
}
