package dqn

import "math/rand/v2"

// Each use of a seed draws from a stream of its own.
const (
	weightStream uint64 = iota << 32
	batchStream
	slotStream       // plus the slot's number
	evaluationStream // plus the game's number
)

// newRandom starts one of a seed's streams. Seeds and streams come in runs of
// neighbours, so one draw scrambles them first.
func newRandom(seed, stream uint64) *rand.PCG {
	mixer := rand.NewPCG(seed, stream)
	return rand.NewPCG(mixer.Uint64(), mixer.Uint64())
}
