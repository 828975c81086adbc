package envs

import (
	"unsafe"

	"github.com/snakeq/snakeq/engine/snake"
)

// Timestep is what a batch's last step or reset gave. Each list has one entry for each game.
// After an automatic reset in the same step, only States tells of the new game.
type Timestep struct {
	States                []float32
	Rewards               []float32
	Scores, Steps         []int32
	Terminated, Truncated []bool
	Outcomes              []snake.Outcome
	// FinalStates holds the last states of just those games that were reset in this step, in their order.
	FinalStates []float32

	// memory holds all of the above in that order, so that the binary form needs no copy.
	memory []byte
}

// timestepBytes is the size without final states, which begin at the next multiple of 4.
func timestepBytes(count, stateSize int) int { return (count*(4*stateSize+3*4+3) + 3) &^ 3 }

func newTimestep(count, stateSize, finalStates int) Timestep {
	words := make([]float32, timestepBytes(count, stateSize)/4+finalStates*stateSize)
	t := Timestep{memory: unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), 4*len(words))}
	rest := t.memory
	t.States, t.Rewards = carve[float32](&rest, count*stateSize), carve[float32](&rest, count)
	t.Scores, t.Steps = carve[int32](&rest, count), carve[int32](&rest, count)
	t.Terminated, t.Truncated, t.Outcomes = carve[bool](&rest, count), carve[bool](&rest, count), carve[snake.Outcome](&rest, count)
	t.FinalStates = words[timestepBytes(count, stateSize)/4:][:0]
	return t
}

// carve takes count values from the front of memory.
func carve[T any](memory *[]byte, count int) []T {
	var value T
	part := (*memory)[:count*int(unsafe.Sizeof(value))]
	*memory = (*memory)[len(part):]
	return unsafe.Slice((*T)(unsafe.Pointer(&part[0])), count)
}

// Bytes is the binary form: the lists one after another, little-endian as every platform that snakeq is built for.
func (t *Timestep) Bytes() []byte {
	return t.memory[:len(t.memory)-4*(cap(t.FinalStates)-len(t.FinalStates))]
}

func (t *Timestep) record(i int, game *snake.Game, reward float32, outcome snake.Outcome) {
	t.Rewards[i], t.Scores[i], t.Steps[i] = reward, int32(game.Score()), int32(game.Steps())
	t.Outcomes[i], t.Terminated[i], t.Truncated[i] = outcome, outcome.Terminated(), outcome.Truncated()
}
