package policy

import "github.com/snakeq/snakeq/engine/snake"

// Objective is what a policy's Q-values estimate: the sum of these rewards, scaled and discounted.
type Objective struct {
	Gamma        float64 `json:"gamma"`
	RewardScale  float64 `json:"reward_scale"`
	RewardFood   float64 `json:"reward_food"`
	RewardDeath  float64 `json:"reward_death"`
	RewardMove   float64 `json:"reward_move"`
	RewardCloser float64 `json:"reward_closer"`
	// AdvantageLearning above 0 pushes down the Q-values of the moves that are not chosen.
	AdvantageLearning float64 `json:"advantage_learning"`
}

// GameObjective has the game's own rewards.
func GameObjective(gamma, rewardScale float64) *Objective {
	return &Objective{Gamma: gamma, RewardScale: rewardScale, RewardFood: float64(snake.FoodReward), RewardDeath: float64(snake.DeathReward)}
}

// Reward is what one move pays, before scaling. closer tells whether it led towards the food or away.
func (o *Objective) Reward(ate, died, closer bool) float64 {
	switch {
	case died:
		return o.RewardMove + o.RewardDeath
	case ate:
		return o.RewardMove + o.RewardFood + o.RewardCloser
	case closer:
		return o.RewardMove + o.RewardCloser
	}
	return o.RewardMove - o.RewardCloser
}

// LeadsCloser tells whether a move would bring the head nearer the food, as the crow flies.
func LeadsCloser(game *snake.Game, action snake.Action) bool {
	dx, dy := game.Grid().Offset(game.Head(), game.Next(action))
	foodX, foodY := game.Grid().Offset(game.Head(), game.Food())
	return dx*foodX+dy*foodY > 0
}
