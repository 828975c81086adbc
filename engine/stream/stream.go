// Package stream gives each use of a seed a random stream of its own, so that no use disturbs another.
package stream

import "math/rand/v2"

// The streams of a seed.
const (
	Weights uint64 = iota << 32
	Batches
	Env            // plus the env's number
	EvaluationGame // plus the game's number
)

// New starts one of a seed's streams. Seeds and streams come in runs of
// neighbours, so one draw scrambles them first.
func New(seed, stream uint64) *rand.PCG {
	mixer := rand.NewPCG(seed, stream)
	return rand.NewPCG(mixer.Uint64(), mixer.Uint64())
}
