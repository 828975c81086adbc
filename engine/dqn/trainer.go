// Package dqn is deep Q-learning: act, store, sample, form targets, take a gradient step. This file is the
// whole loop, from top to bottom. Package plain is the same algorithm with no tuning, and the better first read.
//
// Many games are played in lockstep. A vector step is one move in each, and a round is one or more vector
// steps followed by the updates that they call for. Nothing here reads a clock, so a seed decides it all.
// A product that is added to something is converted first, or Arm would fuse the two and round differently.
package dqn

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"sync/atomic"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/cores"
	"github.com/snakeq/snakeq/engine/curriculum"
	"github.com/snakeq/snakeq/engine/exact"
	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/nn/learner"
	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/snake"
)

// Trainer is one DQN in training. It is not safe for concurrent use.
type Trainer struct {
	config *config.Config
	Counters

	envs       []*curriculum.Env
	groups     []*envGroup
	replay     *replay
	priorities *priorities        // nil for uniform replay
	ended      []curriculum.Score // in the latest round

	learner *learner.Learner
	online  *nn.Network // the weights being trained
	// Where the config has no use for one of these copies, it is the online network itself.
	target  *nn.Network // values next states
	actor   *nn.Network // holds still for the games while the learner moves on
	average *nn.Network // the EMA weights, which smooth out the noise of single updates: this is the policy

	source    *rand.PCG
	random    *rand.Rand // draws batches, from source
	batch     batch
	sums      Sums
	interrupt *atomic.Bool
}

// Round plays a little and learns from it, on up to that many cores. It returns the games that ended,
// which are valid until the next round. An error is final.
func (t *Trainer) Round(threads int) (ended []curriculum.Score, err error) {
	epsilon, updatesBefore := t.epsilon(), t.Updates
	if t.config.Lag == 0 {
		for _, group := range t.groups {
			t.collect(group, epsilon)
		}
		t.countRound()
		err = t.learn()
	} else {
		err = t.collectWhileLearning(threads, epsilon)
	}
	if t.average != t.online && t.Updates > updatesBefore {
		t.average.Blend(t.online, t.averageRate(t.Updates-updatesBefore))
	}
	if t.interrupt.Load() {
		return nil, learner.ErrInterrupted
	}
	return t.ended, err
}

// collectWhileLearning has the learner work on the round before while this one is played.
func (t *Trainer) collectWhileLearning(threads int, epsilon float64) (err error) {
	cores.Parallel(threads, 1+len(t.groups), func(task int) {
		if task == 0 {
			err = t.learn()
		} else {
			t.collect(t.groups[task-1], epsilon)
		}
	})
	t.countRound()
	t.actor.CopyFrom(t.online)
	return err
}

// collect plays a round in one group of envs, epsilon-greedily, and stores the transitions.
func (t *Trainer) collect(group *envGroup, epsilon float64) {
	for step := t.VectorSteps; step < t.VectorSteps+int64(t.config.RoundSteps()) && !t.interrupt.Load(); step++ {
		q := group.network.Forward(&group.scratch, group.states)
		for i, env := range group.envs {
			greedy := policy.Argmax(q[i*snake.Actions:])
			action := greedy
			if chance := t.config.EpsilonMin + float64(epsilon*env.epsilonScale); chance > 0 && env.Random.Float64() < chance {
				action = snake.Action(env.Random.IntN(snake.Actions))
			}
			events, over := env.Step(action, action != greedy)

			here := position{env.number, step}
			t.replay.store(here, action, action != greedy, events)
			if events&curriculum.Truncated != 0 {
				group.observe(i, t.replay.finalState(here))
			}
			if over {
				group.reset(i, step)
			}
			group.observe(i, t.replay.state(position{env.number, step + 1}))
		}
	}
}

// learn makes the updates that are owed for the moves and games played since it was last called.
func (t *Trainer) learn() error {
	c := t.config
	if t.VectorSteps*int64(c.ParallelGames) < c.LearningStarts {
		t.LearnedVectorSteps, t.LearnedGames = t.VectorSteps, t.Games
	}
	for ; t.LearnedVectorSteps < t.VectorSteps; t.LearnedVectorSteps++ {
		if c.UpdateEachMove {
			if _, err := t.update(t.replay.at(t.batch.positions[:0], t.LearnedVectorSteps), nil); err != nil {
				return err
			}
		}
		if c.BatchEvery == "move" && (t.LearnedVectorSteps+1)%c.TrainEvery == 0 {
			if err := t.updateFromReplay(); err != nil {
				return err
			}
		}
	}
	for t.LearnedGames < t.Games {
		if c.BatchEvery == "game" {
			if err := t.updateFromReplay(); err != nil {
				return err
			}
		}
		t.LearnedGames++
		t.syncTarget(t.LearnedGames, c.TargetEveryGames)
	}
	return nil
}

// updateFromReplay samples a batch, uniformly or by priority, and learns from it.
func (t *Trainer) updateFromReplay() error {
	c, b := t.config, &t.batch
	if t.priorities == nil {
		transitions := t.replay.sample(b.positions[:0], c.BatchSize, t.VectorSteps, t.random)
		rest := t.replay.preferDeaths(transitions, c.DeathPriority, t.VectorSteps)
		t.replay.preferExploration(rest, c.ExplorationPriority, t.VectorSteps)
		_, err := t.update(transitions, nil)
		return err
	}
	transitions, weights := t.priorities.sample(b.positions[:0], b.importance[:0], c.BatchSize, t.VectorSteps, t.random)
	tdErrors, err := t.update(transitions, weights)
	if err == nil {
		t.priorities.update(transitions, tdErrors)
	}
	return err
}

// update takes one gradient step that moves Q(state, action) towards its TD target, for each transition.
func (t *Trainer) update(transitions []position, weights []float32) (tdErrors []float32, err error) {
	b := t.batch.load(t.replay, transitions, t.VectorSteps)
	b.Weights = weights
	t.formTargets(b)
	result, err := t.learner.Update(&b.Batch, float32(t.learningRate()))
	if errors.Is(err, learner.ErrDiverged) {
		return nil, t.Diverged("the loss")
	} else if err != nil {
		return nil, err
	}
	t.sums.add(result)
	t.Updates++
	t.LearnedRows += int64(len(transitions))
	t.syncTarget(t.Updates, t.config.TargetEveryUpdates)
	return result.Errors, nil
}

// formTargets works out what the network should have said of each sample:
//
//	n-step return + discount * Q'(next state, next move)
//
// Q' is the target network. The next move is the best by Q' or, in Double DQN, by the online network. The discount
// is 0 where the game terminated, but not where it was truncated.
func (t *Trainer) formTargets(b *batch) {
	nextQ := t.target.Forward(&b.scratch, b.nextStates)
	var onlineQ []float32
	if t.config.DoubleDQN {
		onlineQ = t.online.Forward(&b.onlineScratch, b.nextStates)
	}
	for i, sample := range b.samples {
		row := b.nextRows[i] * snake.Actions
		q := nextQ[row:]
		next := max(q[0], q[1], q[2])
		if onlineQ != nil {
			next = q[policy.Argmax(onlineQ[row:])]
		}
		b.Targets[i] = float32(float32(t.config.RewardScale)*sample.reward) + float32(sample.discount*next)
	}

	// Advantage learning lowers the target of each move by a share of its gap to the best one.
	if alpha := float32(t.config.AdvantageLearning); alpha > 0 {
		targetQ := t.target.Forward(&b.scratch, b.States)
		for i, action := range b.Actions {
			q := targetQ[i*snake.Actions:]
			b.Targets[i] -= float32(alpha * min(1, max(q[0], q[1], q[2])-q[action]))
		}
	}
}

// syncTarget moves the target network to the online one whenever count is a multiple of every.
func (t *Trainer) syncTarget(count, every int64) {
	switch {
	case every == 0 || count%every != 0:
	case t.config.TargetTau < 1:
		t.target.Blend(t.online, float32(t.config.TargetTau))
	default:
		t.target.CopyFrom(t.online)
	}
}

// epsilon is how far the chance of a random move is above its floor.
func (t *Trainer) epsilon() float64 {
	c, steps := t.config, t.Steps()
	if steps < c.WarmupSteps {
		return math.Inf(1) // certain, even in the env that explores least
	}
	return max(0, c.Epsilon-c.EpsilonMin) *
		(1 - config.Spent(t.Games, c.EpsilonGames)) * (1 - config.Spent(steps, c.EpsilonSteps)) * (1 - config.Spent(steps, c.DecaySteps))
}

// learningRate falls in a straight line, but not to 0: a run that goes past its decay still learns.
func (t *Trainer) learningRate() float64 {
	const floor = 0.02
	return t.config.LearningRate * (1 - float64((1-floor)*config.Spent(t.Steps(), t.config.DecaySteps)))
}

// averageRate is how far the EMA weights move towards the online ones for that many updates.
func (t *Trainer) averageRate(updates int64) float32 {
	rate := t.config.AverageRate
	if t.config.AverageWarmup {
		rate = min(1, max(rate, 10/float64(t.Updates)))
	}
	return float32(1 - exact.Pow(1-rate, float64(updates)))
}

// ErrDiverged marks training that produced a NaN or an infinity.
var ErrDiverged = errors.New("training diverged")

// Diverged is the error for something that training made NaN or infinite.
func (t *Trainer) Diverged(what string) error {
	return fmt.Errorf("%w: %s was NaN or infinite after %d updates; try a lower learning_rate", ErrDiverged, what, t.Updates)
}
