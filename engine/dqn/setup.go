package dqn

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/curriculum"
	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/nn/learner"
	"github.com/snakeq/snakeq/engine/stream"
)

// New begins training with the weights of start, or with random ones if it is nil. The config must be valid.
func New(c *config.Config, start *nn.Network) (*Trainer, error) {
	if start == nil {
		start = nn.New(c.Shape(), rand.New(stream.New(c.Seed, stream.Weights)))
	} else if !slices.Equal(start.Shape(), c.Shape()) {
		return nil, fmt.Errorf("the settings make layers of %v, but the weights have %v", c.Shape(), start.Shape())
	}
	maxRows := max(c.BatchSize, c.ParallelGames)
	l, err := learner.New(start, maxRows)
	if err != nil {
		return nil, err
	}
	t := &Trainer{
		config: c, envs: curriculum.NewEnvs(c), replay: newReplay(c), learner: l, online: l.Network(),
		source: stream.New(c.Seed, stream.Batches), batch: newBatch(maxRows, start.Inputs()),
	}
	t.random = rand.New(t.source)
	copyIf := func(needed bool) *nn.Network {
		if needed {
			return t.online.Clone()
		}
		return t.online
	}
	t.target, t.actor, t.average = copyIf(c.TargetEveryGames > 0 || c.TargetEveryUpdates > 0), copyIf(c.Lag > 0), copyIf(c.AverageRate < 1)
	t.formGroups()
	return t, nil
}

// Steps is the number of moves played so far.
func (t *Trainer) Steps() int64 { return t.VectorSteps * int64(t.config.ParallelGames) }

// Policy is the network that checkpoints keep. Training goes on changing it.
func (t *Trainer) Policy() *nn.Network { return t.average }

// Finite reports whether the weights being trained are all still numbers.
func (t *Trainer) Finite() bool { return t.online.Finite() }
