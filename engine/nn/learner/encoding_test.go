package learner

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/nn/internal/nntest"
)

func TestLearnerResumesExactly(t *testing.T) {
	for _, sizes := range [][]int{{5, 3}, {11, 256, 3}, {7, 1, 3}, {9, 50, 33, 3}} {
		t.Run(fmt.Sprint(sizes), func(t *testing.T) {
			rng, maxRows := nntest.Seeded(1), 300
			steady := newLearner(t, nn.New(sizes, rng), maxRows)
			for range 10 {
				resumed := newLearner(t, nn.New(sizes, rng), maxRows)
				if err := resumed.UnmarshalBinary(nntest.Marshal(t, steady)); err != nil {
					t.Fatal(err)
				}
				if !bytes.Equal(nntest.Marshal(t, resumed.Network()), nntest.Marshal(t, steady.Network())) {
					t.Fatal("the restored network differs")
				}
				b := randomBatch(rng, 1+rng.IntN(maxRows), sizes[0])
				if b.update(t, resumed, 0.01) != b.update(t, steady, 0.01) || !bytes.Equal(nntest.Marshal(t, resumed), nntest.Marshal(t, steady)) {
					t.Fatal("the resumed learner took a different step")
				}
			}
		})
	}
}

func smallLearner(t testing.TB, hidden int) *Learner {
	return newLearner(t, nn.New([]int{2, hidden, 3}, nntest.Seeded(1)), 1)
}

func TestDamagedDataIsRefused(t *testing.T) {
	learner := smallLearner(t, 2)
	for _, into := range []nntest.Codec{learner, learner.Network().Clone()} {
		good := nntest.Marshal(t, into)
		bad := [][]byte{
			slices.Concat(good, []byte{0}),
			slices.Concat([]byte{good[0] + 1}, good[1:]),
			nntest.Marshal(t, smallLearner(t, 3)),
		}
		for n := range good {
			bad = append(bad, good[:n])
		}
		for _, data := range bad {
			if nntest.CheckDecode(t, into, data) == nil {
				t.Errorf("%T accepted %x", into, data)
			}
		}
	}
}

func FuzzLearnerUnmarshal(f *testing.F) {
	learner := smallLearner(f, 2)
	f.Add(nntest.Marshal(f, learner))
	f.Fuzz(func(t *testing.T, data []byte) { _ = nntest.CheckDecode(t, learner, data) })
}
