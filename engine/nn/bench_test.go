package nn

import (
	"fmt"
	"testing"
)

var benchShapes = []struct {
	sizes   []int
	rows    int
	dueling bool
}{
	{[]int{11, 256, 3}, 1, false},
	{[]int{11, 256, 3}, 1000, false},
	{[]int{17, 256, 3}, 1000, false},
	{[]int{90, 64, 64, 3}, 16, true},
	{[]int{90, 64, 64, 3}, 128, true},
	{[]int{90, 64, 64, 3}, 256, true},
	{[]int{90, 96, 96, 3}, 256, true},
	{[]int{90, 128, 128, 3}, 256, true},
	{[]int{32, 128, 128, 3}, 256, false},
	{[]int{90, 50, 50, 3}, 7, false},
	{[]int{90, 50, 50, 3}, 4096, false},
	{[]int{90, 1000, 1000, 3}, 7, false},
	{[]int{90, 1000, 1000, 3}, 4096, false},
	{[]int{90, 1024, 1024, 3}, 512, false},
}

// reportFlops counts two operations for each weight, row and pass.
func reportFlops(b *testing.B, sizes []int, rows, firstPasses, laterPasses int) {
	weights := firstPasses * sizes[0] * sizes[1]
	for i := 2; i < len(sizes); i++ {
		weights += laterPasses * sizes[i-1] * sizes[i]
	}
	b.ReportMetric(2*float64(weights*rows)*float64(b.N)/float64(b.Elapsed()), "GFLOP/s")
}

func BenchmarkForward(b *testing.B) {
	for _, shape := range benchShapes {
		b.Run(fmt.Sprint(shape.sizes, "x", shape.rows), func(b *testing.B) {
			rng := seeded(1)
			network, batch := New(shape.sizes, rng), randomBatch(rng, shape.rows, shape.sizes[0])
			var scratch Scratch
			b.ReportAllocs()
			for b.Loop() {
				network.Forward(&scratch, batch.states)
			}
			reportFlops(b, shape.sizes, shape.rows, 1, 1)
		})
	}
}

func BenchmarkUpdate(b *testing.B) {
	for _, shape := range benchShapes {
		b.Run(fmt.Sprint(shape.sizes, "x", shape.rows), func(b *testing.B) {
			rng := seeded(1)
			learner := newLearner(b, New(shape.sizes, rng), LearnerOptions{Dueling: shape.dueling, MaxRows: shape.rows})
			batch := randomBatch(rng, shape.rows, shape.sizes[0])
			b.ReportAllocs()
			for b.Loop() {
				batch.update(b, learner, 1e-6)
			}
			reportFlops(b, shape.sizes, shape.rows, 2, 3)
		})
	}
}
