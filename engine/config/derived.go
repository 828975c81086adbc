package config

import (
	"slices"

	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/sense"
	"github.com/snakeq/snakeq/engine/snake"
)

// Sensing is the observation that the config names.
func (c *Config) Sensing() *sense.Observation {
	observation, _ := sense.ByName(c.Observation)
	return observation
}

// Shape is that of the run's network.
func (c *Config) Shape() nn.Shape {
	return slices.Concat([]int{c.Sensing().Width()}, c.Hidden, []int{snake.Actions})
}

// Objective is what the run's Q-values estimate.
func (c *Config) Objective() *policy.Objective {
	return &policy.Objective{
		Gamma: c.Gamma, RewardScale: c.RewardScale, AdvantageLearning: c.AdvantageLearning,
		RewardFood: c.RewardFood, RewardDeath: c.RewardDeath, RewardMove: c.RewardMove, RewardCloser: c.RewardCloser,
	}
}

// Origin is what the run's policies remember of it.
func (c *Config) Origin() policy.Origin {
	origin := policy.Origin{Width: c.Width, Height: c.Height, Objective: c.Objective()}
	for _, input := range c.BlindInputs() {
		origin.BlindTo = append(origin.BlindTo, c.Sensing().Values[input])
	}
	return origin
}

// Cores is how many cores training can keep busy.
func (c *Config) Cores() int { return min(2, 1+c.Lag) }

// RoundSteps is how many vector steps are played between two turns of learning.
func (c *Config) RoundSteps() int { return max(1, c.Lag) }

// MovesToWin is about how long a well played game on the target board takes.
func (c *Config) MovesToWin() int64 {
	area := int64(c.Width * c.Height)
	return area * area / 12
}

// Progress is the share of the budget that is spent, from 0 to 1.
func (c *Config) Progress(games, steps int64) float64 {
	return max(Spent(games, c.MaxGames), Spent(steps, c.MaxSteps))
}

// Spent is the share of limit that count has used. A limit of 0 is never used up.
func Spent(count, limit int64) float64 {
	if limit == 0 {
		return 0
	}
	return min(1, float64(count)/float64(limit))
}
