package learner

import (
	"fmt"
	"strings"
	"testing"

	"gorgonia.org/gorgonia"

	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/nn/internal/nntest"
)

// `go run ./bench` reads these benchmarks by name.

type benchShape struct {
	sizes []int
	rows  int
}

var benchShapes = []benchShape{
	{[]int{11, 256, 3}, 1},
	{[]int{11, 256, 3}, 1000},
	{[]int{17, 256, 3}, 1000},
	{[]int{32, 128, 128, 3}, 256},
	{[]int{90, 64, 64, 3}, 16},
	{[]int{90, 64, 64, 3}, 128},
	{[]int{90, 50, 50, 3}, 7},
	{[]int{90, 50, 50, 3}, 4096},
	{[]int{90, 1000, 1000, 3}, 7},
	{[]int{90, 1000, 1000, 3}, 4096},
}

// benchEachShape times the work that prepare returns, under names such as 11-256-3x1000.
func benchEachShape(b *testing.B, prepare func(*testing.B, *Learner, batch) (work func())) {
	for _, shape := range benchShapes {
		sizes := strings.ReplaceAll(strings.Trim(fmt.Sprint(shape.sizes), "[]"), " ", "-")
		b.Run(fmt.Sprint(sizes, "x", shape.rows), func(b *testing.B) {
			rng := nntest.Seeded(1)
			learner := newLearner(b, nn.New(shape.sizes, rng), shape.rows)
			work := prepare(b, learner, randomBatch(rng, shape.rows, shape.sizes[0]))
			work()
			b.ReportAllocs()
			for b.Loop() {
				work()
			}
		})
	}
}

func BenchmarkForward(b *testing.B) {
	benchEachShape(b, func(_ *testing.B, l *Learner, batch batch) func() {
		var scratch nn.Scratch
		return func() { l.Network().Forward(&scratch, batch.states) }
	})
}

// BenchmarkUpdate times a whole DQN update: the target network's forward pass,
// the targets, forward, backward and Adam.
func BenchmarkUpdate(b *testing.B) {
	benchEachShape(b, func(b *testing.B, l *Learner, batch batch) func() {
		var scratch nn.Scratch
		target, next := l.Network().Clone(), randomBatch(nntest.Seeded(2), len(batch.actions), l.Network().Inputs())
		return func() {
			q := target.Forward(&scratch, next.states)
			for row, reward := range next.targets {
				batch.targets[row] = reward + 0.9*max(q[row*nn.Actions], q[row*nn.Actions+1], q[row*nn.Actions+2])
			}
			batch.update(b, l, 1e-3)
		}
	})
}

// BenchmarkTape times what Gorgonia's tape adds to an update, by emptying every op.
func BenchmarkTape(b *testing.B) {
	benchEachShape(b, func(b *testing.B, l *Learner, batch batch) func() {
		for _, node := range l.graph.expr.AllNodes() {
			if o, ok := node.Op().(*op); ok {
				o.run = func([]float32, []gorgonia.Value) {}
			}
		}
		return func() {
			if _, err := l.graph.backpropagate(batch.whole()); err != nil {
				b.Fatal(err)
			}
		}
	})
}
