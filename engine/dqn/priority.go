package dqn

import (
	"encoding/binary"
	"errors"
	"math"
	"math/bits"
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
	paths   []path
}

// path is one transition's place on its way through the tree. A batch's paths take each level
// together, so that their cache misses overlap.
type path struct {
	node int
	mass float64 // how far into the node's sum the transition lies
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
	p.paths = p.paths[:0]
	for i := range size {
		p.paths = append(p.paths, path{1, float64((float64(i) + float64(random.Float64())) * share)})
	}
	for range bits.Len(uint(leaves)) {
		for i, at := range p.paths {
			if at.node < leaves {
				p.paths[i] = at.down(p.tree)
			}
		}
	}
	for _, at := range p.paths {
		lowest = min(lowest, p.tree[at.node])
		age := (now - 1 - int64((at.node-leaves)/p.envs)) % int64(p.window)
		batch = append(batch, position{(at.node - leaves) % p.envs, now - 1 - age})
	}
	for _, at := range p.paths {
		weights = append(weights, float32(exact.Pow(lowest/p.tree[at.node], p.beta)))
	}
	return batch, weights
}

// down goes to the child that holds the path's mass. It has no branch, which would be mispredicted every other time.
func (at path) down(tree []float64) path {
	left, right := tree[2*at.node], tree[2*at.node+1]
	turn := bit(at.mass >= left) & bit(right > 0) // rounding must not lead to a leaf that is still empty
	return path{2*at.node + turn, at.mass - math.Float64frombits(math.Float64bits(left)*uint64(turn))}
}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}

// update gives transitions the priorities of their latest TD errors.
func (p *priorities) update(batch []position, errors []float32) {
	p.paths = p.paths[:0]
	for i, at := range batch {
		n, priority := p.leaf(at), exact.Pow(math.Abs(float64(errors[i]))+priorityFloor, p.alpha)
		p.tree[n], p.highest = priority, max(p.highest, priority)
		p.paths = append(p.paths, path{node: n})
	}
	for level := 1; len(p.tree)>>level > 0; level++ {
		for _, at := range p.paths {
			if n := at.node >> level; n > 0 {
				p.tree[n] = p.tree[2*n] + p.tree[2*n+1]
			}
		}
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
