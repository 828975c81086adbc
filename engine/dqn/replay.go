package dqn

import (
	"encoding/binary"
	"math/bits"
	"math/rand/v2"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/curriculum"
	"github.com/snakeq/snakeq/engine/nn/kernel"
	"github.com/snakeq/snakeq/engine/snake"
)

// Without its states, a transition is one byte: the action, this flag and the env's events.
const (
	actionBits                   = 3
	explored   curriculum.Events = 4 // not the greedy action
)

// replay remembers the latest transitions, in one buffer for each env. At each vector step every buffer gains
// one. A state is stored once, for it is also where the move before it led, and n-step returns are summed when
// they are needed. States are packed to 16-bit fixed point, which keeps flags exact and moves no value by
// more than 1/16384.
//
// The rings hold one round more than is sampled, so the games can write ahead while the learner reads behind.
type replay struct {
	buffers    []buffer
	stateBytes int
	window     int // vector steps that can be sampled
	ring       int // vector steps that are stored
	nStep      int64
	discounts  []float32    // gamma to the powers 0 to n_step
	rewards    [256]float32 // by transition
	drawn      []uint64
	unsettled  []byte // the memory that is still in small pages
}

type buffer struct {
	states, transitions []byte // rings, by vector step
	finalStates         []byte // of truncated games, by vector step over curriculum.TruncationGap
}

// position names one transition.
type position struct {
	env  int
	step int64
}

func newReplay(c *config.Config) *replay {
	r := &replay{
		buffers: make([]buffer, c.ParallelGames), stateBytes: kernel.PackedBytes * c.Sensing().Width(),
		window: c.ReplaySize / c.ParallelGames, nStep: int64(c.NStep), discounts: []float32{1}, drawn: make([]uint64, c.ReplaySize/64+1),
	}
	r.ring = r.window + c.RoundSteps() + 1
	states, finalStates := r.ring*r.stateBytes, (r.ring/curriculum.TruncationGap+2)*r.stateBytes
	memory := make([]byte, len(r.buffers)*(states+r.ring+finalStates))
	if len(memory) > tlbReach {
		r.unsettled = memory
	}
	take := func(n int) (part []byte) {
		part, memory = memory[:n:n], memory[n:]
		return part
	}
	for i := range r.buffers {
		r.buffers[i] = buffer{states: take(states), transitions: take(r.ring), finalStates: take(finalStates)}
	}
	for n := range c.NStep {
		r.discounts = append(r.discounts, r.discounts[n]*float32(c.Gamma))
	}
	objective := c.Objective()
	for transition := range r.rewards {
		has := func(event curriculum.Events) bool { return curriculum.Events(transition)&event != 0 }
		r.rewards[transition] = float32(objective.Reward(has(curriculum.Ate), has(curriculum.Died), has(curriculum.Closer)))
	}
	return r
}

// tlbReach is about how much memory in small pages a CPU can address without walking the page table.
const tlbReach = 16 << 20

// settle moves a little of the replay to huge pages, once all its memory is in use and the run is long enough to repay the copy.
func (r *replay) settle(now int64) {
	if len(r.unsettled) > 0 && now >= 4*int64(r.ring) {
		r.unsettled = kernel.UseHugePage(r.unsettled)
	}
}

func (r *replay) index(step int64) int { return int(step % int64(r.ring)) }

// state is the stored state in which the move at p was made.
func (r *replay) state(p position) []byte {
	return r.buffers[p.env].states[r.index(p.step)*r.stateBytes:][:r.stateBytes]
}

// finalState is the stored state to which the move at p led, if it truncated its game.
func (r *replay) finalState(p position) []byte {
	states := r.buffers[p.env].finalStates
	return states[p.step/curriculum.TruncationGap*int64(r.stateBytes)%int64(len(states)):][:r.stateBytes]
}

func (r *replay) action(p position) uint8 {
	return r.buffers[p.env].transitions[r.index(p.step)] & actionBits
}

func (r *replay) store(p position, action snake.Action, wasRandom bool, events curriculum.Events) {
	if wasRandom {
		events |= explored
	}
	r.buffers[p.env].transitions[r.index(p.step)] = byte(action) | byte(events)
}

// written lists the parts of the replay's memory that are in use at vector step now.
func (r *replay) written(now int64) (parts [][]byte) {
	steps := int(min(now+1, int64(r.ring)))
	for _, b := range r.buffers {
		parts = append(parts, b.states[:steps*r.stateBytes], b.transitions[:steps], b.finalStates)
	}
	return parts
}

// at appends every env's transition of one vector step.
func (r *replay) at(batch []position, step int64) []position {
	for env := range r.buffers {
		batch = append(batch, position{env, step})
	}
	return batch
}

// sample appends size different positions from before vector step now, or all of them
// if there are fewer. It uses Floyd's algorithm, which never has to redraw.
func (r *replay) sample(batch []position, size int, now int64, random *rand.Rand) []position {
	envs := len(r.buffers)
	stored := int(min(now, int64(r.window))) * envs
	for top := max(0, stored-size); top < stored; top++ {
		n := random.IntN(top + 1)
		if r.drawn[n/64]&(1<<(n%64)) != 0 {
			n = top
		}
		r.drawn[n/64] |= 1 << (n % 64)
		batch = append(batch, position{n % envs, now - 1 - int64(n/envs)})
	}
	for _, p := range batch {
		r.drawn[(int(now-1-p.step)*envs+p.env)/64] = 0
	}
	return batch
}

// preferExploration moves each position on to the first of the next few transitions that was a random move
// and not fatal, if there is one. Those are rare, and they alone show what the other moves are worth. Only
// the state and the action decide, not what came of them, so the targets stay unbiased.
func (r *replay) preferExploration(batch []position, few int, now int64) {
	if few == 1 {
		return
	}
	for n, p := range batch {
		transitions, i := r.buffers[p.env].transitions, r.index(p.step)
		for ahead := range min(int64(few), now-p.step) {
			if curriculum.Events(transitions[i])&(explored|curriculum.Died) == explored {
				batch[n].step += ahead
				break
			}
			if i++; i == len(transitions) {
				i = 0
			}
		}
	}
}

// sample is what followed a state for up to n moves.
type sample struct {
	// reward is the discounted sum, and discount the weight of the state next: 0 if the game terminated.
	reward, discount float32
	next             []byte
}

// nStepSample reads up to n_step moves from p. It stops at the game's end, at vector step now,
// and before an exploratory move, which says nothing about the greedy policy.
func (r *replay) nStepSample(p position, now int64) sample {
	transitions, i := r.buffers[p.env].transitions, r.index(p.step)
	var reward float32
	n, limit := 0, int(min(now-p.step, r.nStep))
	for n < limit {
		events := curriculum.Events(transitions[i])
		if n > 0 && events&explored != 0 {
			break
		}
		reward += float32(r.discounts[n] * r.rewards[events])
		switch {
		case events&curriculum.Terminated != 0:
			return sample{reward, 0, r.state(p)}
		case events&curriculum.Truncated != 0:
			return sample{reward, r.discounts[n+1], r.finalState(position{p.env, p.step + int64(n)})}
		}
		moves := 1
		if r.rewards[0] == 0 {
			moves += uneventful(transitions[i+1 : min(i+limit-n, len(transitions))])
		}
		if n, i = n+moves, i+moves; i == len(transitions) {
			i = 0
		}
	}
	return sample{reward, r.discounts[n], r.buffers[p.env].states[i*r.stateBytes:][:r.stateBytes]}
}

// uneventful counts the transitions before the first that is more than a greedy move. Most are not, so it reads eight at a time.
func uneventful(transitions []byte) (n int) {
	const allButActions = (0xff &^ actionBits) * 0x0101010101010101
	for ; n+8 <= len(transitions); n += 8 {
		if events := binary.LittleEndian.Uint64(transitions[n:]) & allButActions; events != 0 {
			return n + bits.TrailingZeros64(events)/8
		}
	}
	for n < len(transitions) && transitions[n]&^actionBits == 0 {
		n++
	}
	return n
}
