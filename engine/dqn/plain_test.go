package dqn

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/dqn/plain"
	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/stream"
)

func asPlain(network *nn.Network) (converted plain.Network) {
	for _, layer := range network.Layers() {
		rows := make([][]float64, layer.Out)
		for o := range rows {
			for _, weight := range slices.Concat(layer.Weight[o*layer.In:][:layer.In], layer.Bias[o:o+1]) {
				rows[o] = append(rows[o], float64(weight))
			}
		}
		converted = append(converted, rows)
	}
	return converted
}

func largestGap(network *nn.Network, want plain.Network) (gap float64) {
	for l, layer := range asPlain(network) {
		for o, row := range layer {
			for i, weight := range row {
				gap = max(gap, math.Abs(weight-want[l][o][i]))
			}
		}
	}
	return gap
}

// A batch is the whole replay, so that the two need not draw alike.
func TestTheTrainerMakesThePlainUpdates(t *testing.T) {
	for seed := range uint64(3) {
		c := classic()
		c.Seed, c.Width, c.Height, c.Hidden, c.MaxSteps = seed, 6, 6, []int{12, 9}, 300
		c.UpdateEachMove, c.BatchEvery, c.BatchSize, c.ReplaySize = false, "move", 50, 50
		c.Epsilon, c.EpsilonMin, c.EpsilonGames, c.DecaySteps = 0.8, 0.1, 0, 400
		c.RewardScale, c.TargetEveryUpdates, c.AverageRate = 0.3, 17, 0.05
		gaps := func(change func(*config.Config)) (online, average float64) {
			changed := c
			change(&changed)
			trainer := begin(t, changed, nil)
			wantOnline := asPlain(trainer.online)
			wantAverage := plain.Train(c, wantOnline, rand.New(stream.New(seed, stream.Env)))
			play(t, trainer, int(c.MaxSteps))
			return largestGap(trainer.online, wantOnline), largestGap(trainer.Policy(), wantAverage)
		}
		const tolerance = 2e-5
		if online, average := gaps(func(*config.Config) {}); online > tolerance || average > tolerance {
			t.Errorf("seed %d: the weights differ by %g, and their averages by %g", seed, online, average)
		}
		for name, slip := range map[string]func(*config.Config){
			"a later copy of the target": func(c *config.Config) { c.TargetEveryUpdates++ },
			"no target network":          func(c *config.Config) { c.TargetEveryUpdates = 0 },
			"another next move":          func(c *config.Config) { c.DoubleDQN = true },
			"a slower decay":             func(c *config.Config) { c.DecaySteps += 4 },
			"a quicker average":          func(c *config.Config) { c.AverageRate = 0.06 },
			"no warm-up of the average":  func(c *config.Config) { c.AverageWarmup, c.AverageRate = false, 0.04 },
		} {
			if _, average := gaps(slip); average < 2*tolerance {
				t.Errorf("seed %d: %s would go unnoticed", seed, name)
			}
		}
	}
}
