package dqn

import (
	"encoding/binary"
	"errors"
	"math"
	"math/rand/v2"

	"github.com/snakeq/snakeq/engine/exact"
)

// priorities is prioritized replay: a transition is drawn in proportion to |TD error|^alpha, and an
// importance weight undoes that bias as far as beta says.
type priorities struct {
	alpha, beta  float64
	envs, window int
	// tree is a sum tree: node n is the sum of 2n and 2n+1, and its second half is the transitions' priorities.
	tree    []float64
	highest float64 // which new transitions get, so that each is soon drawn
	until   int64   // the vector steps before this one have priorities
}

// priorityFloor keeps a transition that has no error from never being drawn again.
const priorityFloor = 1e-6

func newPriorities(alpha, beta float64, envs, window int) *priorities {
	return &priorities{alpha: alpha, beta: beta, envs: envs, window: window, tree: make([]float64, 2*envs*window), highest: 1}
}

func (p *priorities) leaf(at position) int {
	return len(p.tree)/2 + int(at.step%int64(p.window))*p.envs + at.env
}

// sumUp recomputes all that lies above the leaves from first to last.
func (p *priorities) sumUp(first, last int) {
	for last > 1 {
		first, last = max(1, first/2), last/2
		for n := last; n >= first; n-- {
			p.tree[n] = p.tree[2*n] + p.tree[2*n+1]
		}
	}
}

// sample appends transitions from before vector step now, one from each of size equal shares of the
// total priority, and their importance weights, the largest of which is 1.
func (p *priorities) sample(batch []position, weights []float32, size int, now int64, random *rand.Rand) ([]position, []float32) {
	// A new transition takes the leaf of the one that it pushed out of the replay.
	for ; p.until < now; p.until++ {
		first := p.leaf(position{0, p.until})
		for env := range p.envs {
			p.tree[first+env] = p.highest
		}
		p.sumUp(first, first+p.envs-1)
	}
	size = min(size, int(min(now, int64(p.window)))*p.envs)
	leaves, share, lowest := len(p.tree)/2, p.tree[1]/float64(size), math.Inf(1)
	for i := range size {
		n, mass := 1, float64((float64(i)+float64(random.Float64()))*share)
		for n < leaves {
			// Rounding must not lead to a leaf that is still empty.
			if n *= 2; mass >= p.tree[n] && p.tree[n+1] > 0 {
				mass -= p.tree[n]
				n++
			}
		}
		lowest = min(lowest, p.tree[n])
		age := (now - 1 - int64((n-leaves)/p.envs)) % int64(p.window)
		batch = append(batch, position{(n - leaves) % p.envs, now - 1 - age})
	}
	for _, at := range batch {
		weights = append(weights, float32(exact.Pow(lowest/p.tree[p.leaf(at)], p.beta)))
	}
	return batch, weights
}

// update gives transitions the priorities of their latest TD errors.
func (p *priorities) update(batch []position, errors []float32) {
	for i, at := range batch {
		n, priority := p.leaf(at), exact.Pow(math.Abs(float64(errors[i]))+priorityFloor, p.alpha)
		p.tree[n], p.highest = priority, max(p.highest, priority)
		p.sumUp(n, n)
	}
}

// MarshalBinary stores until, highest and the leaves, each as eight little-endian bytes.
func (p *priorities) MarshalBinary() ([]byte, error) {
	data := binary.LittleEndian.AppendUint64(make([]byte, 0, 16+4*len(p.tree)), uint64(p.until))
	data = binary.LittleEndian.AppendUint64(data, math.Float64bits(p.highest))
	return binary.Append(data, binary.LittleEndian, p.tree[len(p.tree)/2:])
}

// UnmarshalBinary restores priorities of the same size.
func (p *priorities) UnmarshalBinary(data []byte) error {
	if len(data) != 16+4*len(p.tree) {
		return errors.New("it has other priorities")
	}
	p.until, p.highest = int64(binary.LittleEndian.Uint64(data)), math.Float64frombits(binary.LittleEndian.Uint64(data[8:]))
	_, err := binary.Decode(data[16:], binary.LittleEndian, p.tree[len(p.tree)/2:])
	p.sumUp(len(p.tree)/2, len(p.tree)-1)
	return err
}
