package catalog

import (
	"runtime"
	"slices"
	"sync"
	"weak"

	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/nn"
)

// maxNetworkBytes bounds the weights that the cache, live games and requests hold together.
const maxNetworkBytes = 512 << 20

// Fits reports whether a network may be added to those held, when all must stay within limit.
// The last eighth is kept for networks of up to 1 MiB, so that large ones cannot shut them out.
func Fits(network *nn.Network, heldBytes, limit int64) bool {
	bytes := network.Shape().Bytes()
	if bytes > 1<<20 {
		limit -= limit / 8
	}
	return heldBytes+bytes <= limit
}

// networks knows the loaded networks that anything still holds, in the cache or out of it.
// Its pointers are weak, so a holder has nothing to release.
type networks struct {
	limit int64

	mu     sync.Mutex
	loaded []loadedNetwork
}

type loadedNetwork struct {
	name    string
	bytes   int64
	network weak.Pointer[nn.Network]
}

// share returns the one copy of a network that has just been loaded, or refuses it for lack of room.
func (n *networks) share(name string, network *nn.Network) (*nn.Network, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, other := range n.loaded {
		if other.name != name {
			continue
		}
		if held := other.network.Value(); held != nil && sameWeights(held, network) {
			return held, nil
		}
	}
	if !Fits(network, n.heldBytes(), n.limit) {
		// Only a collection shows which networks have been let go.
		if runtime.GC(); !Fits(network, n.heldBytes(), n.limit) {
			return nil, fault.Errorf(fault.AtCapacity,
				"the policies in use hold the server's limit of %d MiB of weights; try again once some games or evaluations have ended", n.limit>>20)
		}
	}
	n.loaded = append(n.loaded, loadedNetwork{name, network.Shape().Bytes(), weak.Make(network)})
	return network, nil
}

func (n *networks) heldBytes() (total int64) {
	n.loaded = slices.DeleteFunc(n.loaded, func(l loadedNetwork) bool { return l.network.Value() == nil })
	for _, l := range n.loaded {
		total += l.bytes
	}
	return total
}

func sameWeights(a, b *nn.Network) bool {
	if !slices.Equal(a.Shape(), b.Shape()) {
		return false
	}
	for i, layer := range a.Dense() {
		if !slices.Equal(layer.Params, b.Dense()[i].Params) {
			return false
		}
	}
	return true
}
