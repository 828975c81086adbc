package config

import (
	"fmt"

	"github.com/snakeq/snakeq/engine/snake"
)

// Presets lists the recipes, the default first.
var Presets = []Preset{{
	Name:        "spatial",
	Description: "Learns to fill the board quickly, from sensors that measure the free space around each move.",
	Yardstick:   "A run on 20x20 wins about 99% of its games.",
	fit:         fitSpatial,
	settings: `{
		"width": 20, "height": 20, "max_steps": 15500000,
		"observation": "spatial", "hidden": [128, 96, 64],
		"gamma": 0.9985, "reward_scale": 0.04, "n_step": 32, "target_every_updates": 100, "advantage_learning": 0.85,
		"learning_rate": 0.00029, "batch_every": "move", "batch_size": 84, "replay_size": 500000,
		"exploration_priority": 32, "death_priority": 4, "average_rate": 0.00008, "decay_steps": 22475000,
		"epsilon": 0.035, "epsilon_spread": 0.003, "warmup_steps": 25000, "undo_fatal": true,
		"parallel_games": 128, "lag": 16, "opening_share": 0.12, "ending_replays": 10, "restart_share": 0.6, "hunger_limit": 3,
		"practice_share": 0.25, "practice_sizes": [50, 70, 50, 70, 30, 70, 50, 140],
		"practice_boards": ["10x10", "14x14", "4x4", "5x5", "14x14", "9x9", "10x10", "28x28", "5x13", "31x5", "14x14", "31x23"],
		"checkpoint_every_steps": 1550000, "eval_games": 192, "eval_ratio": 0.15, "eval_ends_early": true}`,
}, {
	Name:        "grid",
	Description: "Learns to fill the board from sight alone, on a curriculum of growing boards. It takes a few minutes.",
	Yardstick:   "A run on 20x20 wins about 99% of its games. Until it reaches that board, its games are on smaller ones.",
	fit:         fitGrid,
	settings: `{
		"width": 20, "height": 20, "max_steps": 52000000,
		"observation": "grid", "hidden": [96, 64, 64],
		"gamma": 0.9985, "reward_scale": 0.04, "n_step": 32, "target_every_updates": 100, "advantage_learning": 0.7,
		"learning_rate": 0.0004, "batch_every": "move", "batch_size": 128, "replay_size": 250000,
		"exploration_priority": 8, "death_priority": 8, "average_rate": 0.0002, "decay_steps": 65000000,
		"epsilon": 0.01, "epsilon_spread": 0.003, "warmup_steps": 25000, "undo_fatal": true,
		"parallel_games": 128, "lag": 16, "opening_share": 0.15, "ending_replays": 10, "restart_share": 0.6, "hunger_limit": 4,
		"curriculum_sizes": [6, 8, 10, 12, 16, 20], "curriculum_steps": [2500000, 2000000, 2500000, 2000000, 3000000, 12000000],
		"practice_share": 0.25, "practice_sizes": [30, 50, 70, 130],
		"checkpoint_every_steps": 4000000, "eval_games": 320, "eval_ratio": 0.3, "eval_ends_early": true}`,
}, {
	Name:        "classic",
	Description: "The recipe of the common PyTorch tutorial, with eleven yes-or-no inputs.",
	Yardstick:   "A run on 32x24 ends near a mean of 31 and wins no game, which is normal for these inputs.",
	settings: `{
		"width": 32, "height": 24, "max_games": 300,
		"observation": "flags", "hidden": [256], "gamma": 0.9,
		"learning_rate": 0.001, "update_each_move": true, "batch_every": "game", "batch_size": 1000, "replay_size": 100000,
		"epsilon": 0.4, "epsilon_games": 80,
		"checkpoint_every_games": 50, "eval_games": 200, "eval_ratio": 2}`,
}, {
	Name:        "rays",
	Description: "A published variation that sees the distance to obstacles and has a target network.",
	Yardstick:   "A run on 20x20 ends near a mean of 36 and wins no game, which is normal for these inputs.",
	settings: `{
		"width": 20, "height": 20, "max_games": 85000,
		"observation": "rays", "hidden": [256], "gamma": 0.9, "target_every_games": 25,
		"learning_rate": 0.001, "batch_every": "game", "batch_size": 1000, "replay_size": 100000,
		"epsilon": 0.4, "epsilon_games": 80,
		"checkpoint_every_games": 50, "eval_games": 200, "eval_ratio": 0.25}`,
}}

// The board that the board-filling presets were tuned on.
const (
	tunedSide = 20
	tunedArea = tunedSide * tunedSide
)

// fitSpatial grows the budget with the board's area, up to twice, and scales the practice boards with its sides.
// Odd ones stay odd: where keeping in lane is not enough, it learns shortcuts that also pay on the target.
func fitSpatial(c *Config) {
	c.MaxSteps = c.MaxSteps * int64(min(max(c.Width*c.Height, tunedArea), 2*tunedArea)) / tunedArea
	scale := func(side, target int) int {
		odd := side % 2
		return min(max(side*target/tunedSide&^1+odd, snake.MinSide+odd), snake.MaxSide-odd)
	}
	for i, board := range c.PracticeBoards {
		width, height := parseBoard(board)
		c.PracticeBoards[i] = fmt.Sprintf("%dx%d", scale(width, c.Width), scale(height, c.Height))
	}
}

// fitGrid keeps the random moves in a game, and the moves spent on a cell, about the same on every board.
func fitGrid(c *Config) {
	const mostEpsilon, fewestSteps = 0.2, 16_000_000
	area := c.Width * c.Height
	c.Epsilon = min(mostEpsilon, c.Epsilon*tunedArea/float64(area))
	c.MaxSteps = max(fewestSteps, c.MaxSteps*int64(min(area, 2*tunedArea))/tunedArea)
	if area > tunedArea {
		// The moves in a won game grow with the square of the area.
		c.EvalGames = max(MinEvalGames, c.EvalGames*tunedArea*tunedArea/(area*area))
	}
}
