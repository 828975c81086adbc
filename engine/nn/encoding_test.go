package nn

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"runtime"
	"slices"
	"testing"
)

// Users' checkpoints hold these bytes: they may change only with formatVersion.
func TestNetworkFormat(t *testing.T) {
	network, err := FromLayers([]Layer{{In: 1, Out: 3, Weight: []float32{1, 2, 3}, Bias: []float32{0, -1, -2}}})
	if err != nil {
		t.Fatal(err)
	}
	const want = "014e02" + "0100000003000000" + "0000803f0000004000004040" + "00000000000080bf000000c0"
	if got := hex.EncodeToString(marshal(t, network)); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestNetworkRoundTrip(t *testing.T) {
	var decoded Network
	for _, sizes := range testSizes {
		rng := seeded(1)
		network, states := New(sizes, rng), randomBatch(rng, 3, sizes[0]).states
		if err := decoded.UnmarshalBinary(marshal(t, network)); err != nil {
			t.Fatal(err)
		}
		wantClose(t, "Q", decoded.Forward(&Scratch{}, states), network.Forward(&Scratch{}, states), 0)
	}
}

func TestLearnerResumesExactly(t *testing.T) {
	for _, sizes := range testSizes[:4] {
		t.Run(fmt.Sprint(sizes), func(t *testing.T) {
			rng, maxRows := seeded(1), 300
			steady := newLearner(t, New(sizes, rng), maxRows)
			for range 10 {
				resumed := newLearner(t, New(sizes, rng), maxRows)
				if err := resumed.UnmarshalBinary(marshal(t, steady)); err != nil {
					t.Fatal(err)
				}
				if !bytes.Equal(marshal(t, resumed.Network()), marshal(t, steady.Network())) {
					t.Fatal("the restored network differs")
				}
				b := randomBatch(rng, 1+rng.IntN(maxRows), sizes[0])
				if b.update(t, resumed, 0.01) != b.update(t, steady, 0.01) || !bytes.Equal(marshal(t, resumed), marshal(t, steady)) {
					t.Fatal("the resumed learner took a different step")
				}
			}
		})
	}
}

type codec interface {
	MarshalBinary() ([]byte, error)
	UnmarshalBinary([]byte) error
}

func smallLearner(t testing.TB, hidden int) *Learner {
	return newLearner(t, New([]int{2, hidden, 3}, seeded(1)), 1)
}

// checkDecode holds for any data: a refusal changes nothing, and what is accepted is kept exactly.
func checkDecode(t *testing.T, into codec, data []byte) error {
	want := marshal(t, into)
	err := into.UnmarshalBinary(data)
	if err == nil {
		want = data
	}
	if !bytes.Equal(marshal(t, into), want) {
		t.Fatalf("wrong state after decoding with error %v", err)
	}
	return err
}

func TestDamagedDataIsRefused(t *testing.T) {
	learner := smallLearner(t, 2)
	for _, into := range []codec{learner, learner.Network().Clone()} {
		good := marshal(t, into)
		bad := [][]byte{
			slices.Concat(good, []byte{0}),
			slices.Concat([]byte{formatVersion + 1}, good[1:]),
			marshal(t, smallLearner(t, 3)),
		}
		for n := range good {
			bad = append(bad, good[:n])
		}
		for _, data := range bad {
			if checkDecode(t, into, data) == nil {
				t.Errorf("%T accepted %x", into, data)
			}
		}
	}
}

func TestSizesAreCheckedBeforeAllocating(t *testing.T) {
	data := appendHeader(nil, kindNetwork, []int{MaxWidth, MaxWidth, 3})
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	err := new(Network).UnmarshalBinary(data)
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; err == nil || allocated > 1<<20 {
		t.Errorf("error %v after allocating %d bytes", err, allocated)
	}
}

func FuzzNetworkUnmarshal(f *testing.F) {
	f.Add(marshal(f, New([]int{1, 3}, seeded(1))))
	f.Add(marshal(f, New([]int{2, 1, 2, 3}, seeded(1))))
	f.Fuzz(func(t *testing.T, data []byte) {
		network := New([]int{1, 3}, seeded(2))
		_ = checkDecode(t, network, data)
		network.Forward(&Scratch{}, make([]float32, network.Inputs()))
	})
}

func FuzzLearnerUnmarshal(f *testing.F) {
	learner := smallLearner(f, 2)
	f.Add(marshal(f, learner))
	f.Fuzz(func(t *testing.T, data []byte) { _ = checkDecode(t, learner, data) })
}
