package catalog

import (
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/nn"
)

func TestHeldNetworksAreSharedAndBounded(t *testing.T) {
	large := nn.Shape{11, 600, 600, 3}
	n := networks{limit: 3 * large.Bytes()}
	load := func(shape nn.Shape, seed uint64) (*nn.Network, error) {
		return n.share("mine", nn.New(shape, rand.New(rand.NewPCG(seed, 0))))
	}
	first, _ := load(large, 1)
	replaced, err := load(large, 2)
	if err != nil || replaced == first {
		t.Fatalf("other weights under the same name gave %v, or the old ones", err)
	}
	if again, err := load(large, 1); again != first {
		t.Errorf("loading the same weights again gave %v, or a second copy", err)
	}
	if _, err := load(large, 3); fault.KindOf(err) != fault.AtCapacity {
		t.Errorf("a third network gave %v, want a refusal", err)
	}
	if _, err := load(nn.Shape{11, 256, 3}, 1); err != nil {
		t.Errorf("a small network gave %v", err)
	}
	runtime.KeepAlive(replaced)

	if _, err := load(large, 3); err != nil {
		t.Errorf("once a network was let go, a third gave %v", err)
	}
	runtime.KeepAlive(first)
}
