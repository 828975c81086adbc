package dqn

import (
	"encoding/json"
	"errors"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/snakeq/snakeq/engine/curriculum"
	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/nn/kernel"
	"github.com/snakeq/snakeq/engine/snake"
)

// testdata/generate.py made the expected values.
func TestEachOptionUpdatesAsInPyTorch(t *testing.T) {
	var want struct {
		Online, Target, States [][]float32
		Actions                []int
		Rewards, Weights       []float32
		Cases                  map[string]struct {
			Settings json.RawMessage
			Losses   []float64
			Q        []float32
		}
	}
	data, err := os.ReadFile("testdata/torch.json")
	if err := errors.Join(err, json.Unmarshal(data, &want)); err != nil || len(want.Cases) == 0 {
		t.Fatal(err)
	}
	network := func(p [][]float32) *nn.Network {
		n, _ := nn.FromLayers([]nn.Layer{{In: 11, Out: 4, Weight: p[0], Bias: p[1]}, {In: 4, Out: 3, Weight: p[2], Bias: p[3]}})
		return n
	}
	for name, test := range want.Cases {
		c := classic()
		c.Hidden, c.RewardScale, c.LearningRate, c.TargetEveryUpdates = []int{4}, 0.1, 0.05, 1000
		if err := json.Unmarshal(test.Settings, &c); err != nil {
			t.Fatal(err)
		}
		trainer := begin(t, c, network(want.Online))
		trainer.target.CopyFrom(network(want.Target))
		var batch []position
		for step, state := range want.States {
			at := position{0, int64(step)}
			if kernel.Pack(trainer.replay.state(at), state); step < len(want.Actions) {
				events := map[float32]curriculum.Events{1: ate, -1: died | terminated}[want.Rewards[step]]
				trainer.replay.store(at, snake.Action(want.Actions[step]), false, events)
				batch, trainer.VectorSteps = append(batch, at), at.step+1
			}
		}
		var weights []float32
		if c.PriorityAlpha > 0 {
			weights = want.Weights
		}
		for i, loss := range test.Losses {
			_, err := trainer.update(batch, weights)
			if got, _ := trainer.TakeDiagnostics(); err != nil || math.Abs(got.Loss-loss) > 1e-5 {
				t.Errorf("%s: the loss of update %d is %v, want %v (%v)", name, i+1, got.Loss, loss, err)
			}
		}
		for i, q := range trainer.online.Forward(new(nn.Scratch), slices.Concat(want.States...)) {
			if math.Abs(float64(q-test.Q[i])) > 1e-5 {
				t.Errorf("%s: Q-value %d is %v, want %v", name, i, q, test.Q[i])
			}
		}
		if name != "plain" && slices.Equal(test.Q, want.Cases["plain"].Q) {
			t.Errorf("%s makes no difference to this batch", name)
		}
	}
}
