// Package plain is deep Q-learning with nothing tuned: one game, float64, and loops written out. Read it
// first. Nothing trains with it; the tests of package dqn show that the real trainer makes the same updates.
package plain

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/sense"
	"github.com/snakeq/snakeq/engine/snake"
)

type transition struct {
	state, next []float64
	action      int
	reward      float64
	terminated  bool
}

// Train plays c.MaxSteps moves and makes one update after each. It changes online in place, and returns
// the moving average of its weights, which is the policy.
func Train(c config.Config, online Network, random *rand.Rand) (average Network) {
	target, average := online.clone(), online.clone()
	adam := adam{mean: online.zeros(), square: online.zeros()}
	game := snake.New(c.Width, c.Height, random.Uint64())
	var replay []transition

	for step := range c.MaxSteps {
		// Act, epsilon-greedily.
		state := observe(c, game)
		action := argmax(online.q(state))
		epsilon := c.EpsilonMin + (c.Epsilon-c.EpsilonMin)*(1-config.Spent(step, c.DecaySteps))
		if epsilon > 0 && random.Float64() < epsilon {
			action = random.IntN(snake.Actions)
		}
		reward := c.RewardScale * float64(game.Step(snake.Action(action)))

		// Store the transition, and forget the oldest.
		replay = append(replay, transition{state, observe(c, game), action, reward, game.Outcome().Terminated()})
		replay = replay[max(0, len(replay)-c.ReplaySize):]
		if game.Outcome() != snake.Playing {
			game.Reset(random.Uint64())
		}

		// Sample a batch, and add up the gradient of its mean squared TD error.
		batch := rand.New(rand.NewPCG(c.Seed, uint64(step))).Perm(len(replay))[:min(len(replay), c.BatchSize)]
		gradient := online.zeros()
		for _, i := range batch {
			t := replay[i]
			tdTarget := t.reward
			if !t.terminated {
				tdTarget += c.Gamma * slices.Max(target.q(t.next))
			}
			tdError := online.q(t.state)[t.action] - tdTarget
			online.backpropagate(t.state, t.action, 2*tdError/float64(len(batch)), gradient)
		}

		// Take a step, at a learning rate that falls to 2%.
		updates := step + 1
		adam.step(online, gradient, c.LearningRate*(1-0.98*config.Spent(updates, c.DecaySteps)), float64(updates))

		// Now and then copy the target network. Always move the average, which at first spans a tenth of the updates.
		if updates%c.TargetEveryUpdates == 0 {
			target = online.clone()
		}
		rate := min(1, max(c.AverageRate, 10/float64(updates)))
		average.each(func(l, o, i int) { average[l][o][i] += rate * (online[l][o][i] - average[l][o][i]) })
	}
	return average
}

func observe(c config.Config, game *snake.Game) (state []float64) {
	values := make([]float32, c.Sensing().Width())
	new(sense.Sensor).Observe(c.Sensing(), game, values)
	for _, value := range values {
		state = append(state, float64(value))
	}
	return state
}

func argmax(q []float64) int { return slices.Index(q, slices.Max(q)) }

// Network holds weights by layer, output and input. Each output's last weight is its bias.
type Network [][][]float64

// forward returns the input of each layer, and last the Q-values. A ReLU follows every layer but the last.
func (n Network) forward(state []float64) [][]float64 {
	values := [][]float64{state}
	for l, layer := range n {
		outputs := make([]float64, len(layer))
		for o, weights := range layer {
			outputs[o] = weights[len(weights)-1]
			for i, x := range values[l] {
				outputs[o] += weights[i] * x
			}
			if l < len(n)-1 {
				outputs[o] = max(outputs[o], 0)
			}
		}
		values = append(values, outputs)
	}
	return values
}

func (n Network) q(state []float64) []float64 { return n.forward(state)[len(n)] }

// backpropagate adds to gradient what the chain rule gives for a loss with that slope in one action's Q-value.
func (n Network) backpropagate(state []float64, action int, slope float64, gradient Network) {
	values, slopes := n.forward(state), make([]float64, snake.Actions)
	slopes[action] = slope
	for l := len(n) - 1; l >= 0; l-- {
		inputs := values[l]
		inputSlopes := make([]float64, len(inputs))
		for o, slope := range slopes {
			gradient[l][o][len(inputs)] += slope
			for i, x := range inputs {
				gradient[l][o][i] += slope * x
				if x > 0 { // a ReLU that gave 0 passes nothing back
					inputSlopes[i] += slope * n[l][o][i]
				}
			}
		}
		slopes = inputSlopes
	}
}

// adam keeps running means of each weight's gradient and of its square.
type adam struct{ mean, square Network }

func (a adam) step(n, gradient Network, learningRate, steps float64) {
	n.each(func(l, o, i int) {
		g, mean, square := gradient[l][o][i], &a.mean[l][o][i], &a.square[l][o][i]
		*mean, *square = 0.9**mean+0.1*g, 0.999**square+0.001*g*g
		n[l][o][i] -= learningRate * *mean / (1 - math.Pow(0.9, steps)) / (math.Sqrt(*square/(1-math.Pow(0.999, steps))) + 1e-8)
	})
}

func (n Network) each(visit func(layer, output, input int)) {
	for l := range n {
		for o := range n[l] {
			for i := range n[l][o] {
				visit(l, o, i)
			}
		}
	}
}

func (n Network) clone() Network {
	clone := make(Network, len(n))
	for l, layer := range n {
		for _, weights := range layer {
			clone[l] = append(clone[l], slices.Clone(weights))
		}
	}
	return clone
}

func (n Network) zeros() Network {
	zeros := n.clone()
	zeros.each(func(l, o, i int) { zeros[l][o][i] = 0 })
	return zeros
}
