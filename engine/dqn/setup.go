package dqn

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"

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
	t := &Trainer{replay: newReplay(c), interrupt: new(atomic.Bool)}
	return t, t.begin(c, start)
}

// NextStage begins afresh under another config, from the policy so far. The counts of moves and games go on.
func (t *Trainer) NextStage(c *config.Config) error {
	policy := t.average
	*t = Trainer{
		Counters: Counters{StepsBefore: t.Steps(), Games: t.Games, LearnedGames: t.Games},
		replay:   t.replay, sums: t.sums, interrupt: t.interrupt,
	}
	return t.begin(c, policy)
}

func (t *Trainer) begin(c *config.Config, start *nn.Network) (err error) {
	maxRows := max(c.BatchSize, c.ParallelGames)
	// A hidden input is always 0, so its weights get no gradient. Once they are 0 too, the policy is blind for good.
	t.learner, err = learner.New(start.WithoutInputs(c.BlindInputs()), learner.Options{
		MaxRows: maxRows, Dueling: c.Dueling, Interrupt: t.interrupt,
		HuberDelta: float32(c.HuberDelta), MaxGradNorm: float32(c.MaxGradNorm),
	})
	if err != nil {
		return err
	}
	t.config, t.envs, t.online, t.batch = c, curriculum.NewEnvs(c), t.learner.Network(), newBatch(maxRows, start.Inputs())
	if c.PriorityAlpha > 0 {
		t.priorities = newPriorities(c.PriorityAlpha, c.PriorityBeta, c.ParallelGames, t.replay.window)
	}
	t.source = stream.New(c.Seed, stream.Batches)
	t.random = rand.New(t.source)
	copyIf := func(needed bool) *nn.Network {
		if needed {
			return t.online.Clone()
		}
		return t.online
	}
	t.target, t.actor, t.average = copyIf(c.TargetEveryGames > 0 || c.TargetEveryUpdates > 0), copyIf(c.Lag > 0), copyIf(c.AverageRate < 1)
	t.formGroups()
	return nil
}

// Steps is the number of moves played so far.
func (t *Trainer) Steps() int64 { return t.StepsBefore + t.VectorSteps*int64(t.config.ParallelGames) }

// Interrupter returns a function that any goroutine may call to make a long round give up with
// learner.ErrInterrupted. The trainer is then of no further use.
func (t *Trainer) Interrupter() func() {
	interrupt := t.interrupt
	return func() { interrupt.Store(true) }
}

// Policy is the network that checkpoints keep. Training goes on changing it.
func (t *Trainer) Policy() *nn.Network { return t.average }

// Finite reports whether the weights being trained are all still numbers.
func (t *Trainer) Finite() bool { return t.online.Finite() }
