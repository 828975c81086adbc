package dqn

import (
	"fmt"
	"slices"

	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/nn/kernel"
	"github.com/snakeq/snakeq/engine/sense"
	"github.com/snakeq/snakeq/engine/snake"
)

// Limits on what settings may add up to.
const (
	MaxReplayBytes = 512 << 20
	MaxMemoryBytes = 2 << 30
	// maxRoundWork, in rows times parameters, bounds how long a stop may wait.
	maxRoundWork = 1e11
	// minEvalGames keeps noise from picking a run's best checkpoint.
	minEvalGames = 30
)

// ConfigError says which setting cannot be used, and why.
type ConfigError struct {
	Field, Reason string
}

func (e *ConfigError) Error() string { return e.Field + " " + e.Reason }

func refuse(field, format string, args ...any) error {
	return &ConfigError{field, fmt.Sprintf(format, args...)}
}

// Check tests the rules that span several settings. It expects each setting to
// be within the bounds of its validate tag, and allocates nothing large.
func (c Config) Check() error {
	if _, ok := sense.ByName(c.Observation); !ok {
		return refuse("observation", "is %q; it must be spatial, flags or rays", c.Observation)
	}
	switch {
	case c.MaxGames == 0 && c.MaxSteps == 0:
		return refuse("max_games", "and max_steps are both 0; at least one must be above 0, so that the run ends")
	case c.EvalGames > 0 && c.EvalGames < minEvalGames:
		return refuse("eval_games", "is %d; it must be at least %d, or 0 for no evaluation", c.EvalGames, minEvalGames)
	case c.PracticeShare > 0 && len(c.PracticeSizes) == 0:
		return refuse("practice_sizes", "is empty; give at least one size, or set practice_share to 0")
	case c.parameters() > nn.MaxParameters:
		return refuse("hidden", "makes a network of %d parameters; at most %d are allowed", c.parameters(), nn.MaxParameters)
	case c.ReplaySize < c.ParallelGames*c.roundMoves():
		return refuse("replay_size", "is %d; it must hold one round of play, which is %d moves (parallel_games times lag)", c.ReplaySize, c.ParallelGames*c.roundMoves())
	case c.replayBytes() > MaxReplayBytes:
		return refuse("replay_size", "needs %d MiB with this observation; at most %d MiB are allowed", c.replayBytes()>>20, MaxReplayBytes>>20)
	case c.MemoryBytes() > MaxMemoryBytes:
		return refuse("batch_size", "with this hidden and replay_size needs %d MiB; at most %d MiB are allowed", c.MemoryBytes()>>20, MaxMemoryBytes>>20)
	case c.roundWork() > maxRoundWork:
		return refuse("batch_size", "times the network's parameters and the updates in one round is %.2g; at most %.2g is allowed, so lower batch_size, hidden, lag or parallel_games", c.roundWork(), maxRoundWork)
	}
	return nil
}

// MemoryBytes estimates the most memory that the run holds at once.
func (c Config) MemoryBytes() int64 {
	const (
		float          = 4
		replayCopies   = 3  // itself, and a snapshot before and after compression
		weightCopies   = 16 // gradient, moments, target, latest and average, and their snapshots
		rowCopies      = 3  // each layer's output, its gradient, and the target pass
		bytesPerCell   = 36 // a game, its saved position and its ending
		everythingElse = 1 << 20
	)
	units := 0
	for _, size := range c.layerSizes() {
		units += size
	}
	cells := 0
	for slot := range c.ParallelGames {
		width, height := c.boardOf(slot)
		cells += width * height
	}
	return replayCopies*c.replayBytes() + weightCopies*float*c.parameters() +
		int64(rowCopies*float*units)*int64(c.BatchSize+c.ParallelGames) +
		int64(bytesPerCell*cells) + everythingElse
}

func (c Config) observation() *sense.Observation {
	observation, _ := sense.ByName(c.Observation)
	return observation
}

func (c Config) layerSizes() []int {
	return slices.Concat([]int{c.observation().Width()}, c.Hidden, []int{snake.Actions})
}

func (c Config) parameters() int64 { return nn.Shape(c.layerSizes()).Parameters() }

func (c Config) fits(network *nn.Network) error {
	if want, got := c.layerSizes(), network.Shape(); !slices.Equal(want, got) {
		return refuse("hidden", "and observation make layers of %v, but the weights have %v", want, got)
	}
	return nil
}

func (c Config) replayBytes() int64 {
	return int64(c.ReplaySize) * int64(kernel.PackedBytes*c.observation().Width()+1)
}

// roundWork is the most learning that one round can call for.
func (c Config) roundWork() float64 {
	updates := c.roundMoves()
	if c.BatchEvery == "game" {
		updates = max(1, updates*c.ParallelGames/4) // few games are shorter than four moves
	}
	rows := updates*c.BatchSize + c.roundMoves()*c.ParallelGames
	return float64(rows) * float64(c.parameters())
}
