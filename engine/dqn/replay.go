package dqn

import (
	"math/rand/v2"

	"github.com/snakeq/snakeq/engine/nn/kernel"
	"github.com/snakeq/snakeq/engine/snake"
)

// move is a transition without its states, in one byte: the action and flags.
type move uint8

const (
	actionBits move = 3
	explored   move = 2 << iota // not the greedy action
	ate
	died
	terminated // nothing follows
	truncated  // the game was cut short, and its last state is kept apart
)

func (m move) action() snake.Action { return snake.Action(m & actionBits) }

func (m move) reward() float32 {
	switch {
	case m&ate != 0:
		return snake.FoodReward
	case m&died != 0:
		return snake.DeathReward
	}
	return 0
}

// replay remembers the latest transitions in one lane for each lockstep game.
// Time is counted in ticks: at each, every lane gains one move. A state is
// stored once, for it is also where the move before it led, and n-step returns
// are read off the lane when they are needed. States are packed to 16-bit fixed
// point, which keeps flags exact and moves no value by more than 1/16384.
//
// The rings hold one round more than is sampled, so the games can write ahead
// while the learner reads behind.
type replay struct {
	lanes      []lane
	stateBytes int
	window     int // ticks that can be sampled
	ring       int // ticks that are stored
	drawn      []uint64
}

type lane struct {
	states, moves []byte // rings, by tick
	stalls        []byte // the last states of truncated games, by tick/stallGap
}

// stallGap is less than the ticks between any two truncated games in one lane.
const stallGap = snake.Patience * snake.StartLength

func newReplay(c Config) *replay {
	r := &replay{
		lanes:      make([]lane, c.ParallelGames),
		stateBytes: kernel.PackedBytes * c.observation().Width(),
		window:     c.ReplaySize / c.ParallelGames,
		drawn:      make([]uint64, c.ReplaySize/64+1),
	}
	r.ring = r.window + c.roundMoves() + 1
	for i := range r.lanes {
		r.lanes[i] = lane{
			states: make([]byte, r.ring*r.stateBytes),
			moves:  make([]byte, r.ring),
			stalls: make([]byte, (r.ring/stallGap+2)*r.stateBytes),
		}
	}
	return r
}

// position names one transition.
type position struct {
	lane int
	tick int64
}

func (r *replay) index(tick int64) int { return int(tick % int64(r.ring)) }

// state is the stored state in which the move at p was made.
func (r *replay) state(p position) []byte {
	return r.lanes[p.lane].states[r.index(p.tick)*r.stateBytes:][:r.stateBytes]
}

// stall is the stored state to which the truncated move at p led.
func (r *replay) stall(p position) []byte {
	stalls := r.lanes[p.lane].stalls
	return stalls[p.tick/stallGap*int64(r.stateBytes)%int64(len(stalls)):][:r.stateBytes]
}

func (r *replay) setMove(p position, m move) { r.lanes[p.lane].moves[r.index(p.tick)] = byte(m) }

// written lists the parts of the replay's memory that are in use at tick now.
func (r *replay) written(now int64) (parts [][]byte) {
	ticks := int(min(now+1, int64(r.ring)))
	for _, l := range r.lanes {
		parts = append(parts, l.states[:ticks*r.stateBytes], l.moves[:ticks], l.stalls)
	}
	return parts
}

// sample appends size different positions from before tick now, or all of them
// if there are fewer. It uses Floyd's algorithm, which never has to redraw.
func (r *replay) sample(batch []position, size int, now int64, random *rand.Rand) []position {
	lanes := len(r.lanes)
	stored := int(min(now, int64(r.window))) * lanes
	for top := max(0, stored-size); top < stored; top++ {
		n := random.IntN(top + 1)
		if r.drawn[n/64]&(1<<(n%64)) != 0 {
			n = top
		}
		r.drawn[n/64] |= 1 << (n % 64)
		batch = append(batch, position{n % lanes, now - 1 - int64(n/lanes)})
	}
	for _, p := range batch {
		r.drawn[(int(now-1-p.tick)*lanes+p.lane)/64] = 0
	}
	return batch
}

// stretch is what followed a state for up to n moves.
type stretch struct {
	action snake.Action
	// reward is the discounted sum, and discount the weight of the state next:
	// 0 if the game terminated.
	reward, discount float32
	state, next      []byte
}

// follow reads up to n_step moves from p. It stops at the game's end, at tick now,
// and before an exploratory move, which says nothing about the greedy policy.
func (r *replay) follow(p position, c *Config, now int64) stretch {
	gamma := float32(c.Gamma)
	moves, i := r.lanes[p.lane].moves, r.index(p.tick)
	s := stretch{action: move(moves[i]).action(), discount: 1, state: r.state(p)}
	for end := min(now, p.tick+int64(c.NStep)); ; {
		m := move(moves[i])
		s.reward += s.discount * m.reward()
		s.discount *= gamma
		switch {
		case m&terminated != 0:
			s.discount, s.next = 0, s.state
			return s
		case m&truncated != 0:
			s.next = r.stall(p)
			return s
		}
		p.tick++
		if i++; i == len(moves) {
			i = 0
		}
		if p.tick == end || move(moves[i])&explored != 0 {
			s.next = r.state(p)
			return s
		}
	}
}
