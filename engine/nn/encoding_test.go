package nn

import (
	"encoding/hex"
	"runtime"
	"testing"

	"github.com/snakeq/snakeq/engine/nn/internal/dense"
	"github.com/snakeq/snakeq/engine/nn/internal/nntest"
)

// Users' checkpoints hold these bytes: they may change only with formatVersion.
func TestNetworkFormat(t *testing.T) {
	network, err := FromLayers([]Layer{{In: 1, Out: 3, Weight: []float32{1, 2, 3}, Bias: []float32{0, -1, -2}}})
	if err != nil {
		t.Fatal(err)
	}
	const want = "014e02" + "0100000003000000" + "0000803f0000004000004040" + "00000000000080bf000000c0"
	if got := hex.EncodeToString(nntest.Marshal(t, network)); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestNetworkRoundTrip(t *testing.T) {
	var decoded Network
	for _, sizes := range testSizes {
		rng := nntest.Seeded(1)
		network, states := New(sizes, rng), nntest.States(rng, 3, sizes[0])
		if err := decoded.UnmarshalBinary(nntest.Marshal(t, network)); err != nil {
			t.Fatal(err)
		}
		nntest.WantClose(t, "Q", decoded.Forward(&Scratch{}, states), network.Forward(&Scratch{}, states), 0)
	}
}

func TestSizesAreCheckedBeforeAllocating(t *testing.T) {
	data := dense.AppendHeader(nil, dense.KindNetwork, []int{MaxWidth, MaxWidth, 3})
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	err := new(Network).UnmarshalBinary(data)
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; err == nil || allocated > 1<<20 {
		t.Errorf("error %v after allocating %d bytes", err, allocated)
	}
}

func FuzzNetworkUnmarshal(f *testing.F) {
	f.Add(nntest.Marshal(f, New([]int{1, 3}, nntest.Seeded(1))))
	f.Add(nntest.Marshal(f, New([]int{2, 1, 2, 3}, nntest.Seeded(1))))
	f.Fuzz(func(t *testing.T, data []byte) {
		network := New([]int{1, 3}, nntest.Seeded(2))
		_ = nntest.CheckDecode(t, network, data)
		network.Forward(&Scratch{}, make([]float32, network.Inputs()))
	})
}
