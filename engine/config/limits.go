package config

import (
	"errors"

	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/nn/kernel"
	"github.com/snakeq/snakeq/engine/valid"
)

// Limits on what settings may add up to.
const (
	MaxReplayBytes = 512 << 20
	MaxMemoryBytes = 4 << 30
	// maxRoundWork, in rows times parameters, bounds how long a run may go without reporting anything.
	maxRoundWork = 1e11
	// MinEvalGames keeps noise from picking a run's best checkpoint.
	MinEvalGames = 30
)

// Validate checks each setting's bounds, then the rules that span several. It allocates nothing large.
func (c *Config) Validate() error {
	if err := valid.Struct(c); err != nil {
		return err
	}
	if err := errors.Join(c.checkPracticeBoards(), c.checkBlindTo()); err != nil {
		return err
	}
	switch round, parameters := c.ParallelGames*c.RoundSteps(), c.Shape().Parameters(); {
	case c.MaxGames == 0 && c.MaxSteps == 0:
		return fault.Refuse("max_games", "and max_steps are both 0; at least one must be above 0, so that the run ends")
	case c.EvalGames > 0 && c.EvalGames < MinEvalGames:
		return fault.Refuse("eval_games", "is %d; it must be at least %d, or 0 for no evaluation", c.EvalGames, MinEvalGames)
	case c.PracticeShare > 0 && len(c.PracticeSizes)+len(c.PracticeBoards) == 0:
		return fault.Refuse("practice_sizes", "is empty; give at least one size, or set practice_share to 0")
	case len(c.CurriculumSteps) != len(c.CurriculumSizes):
		return fault.Refuse("curriculum_steps", "has %d entries; it must have one for each of the %d in curriculum_sizes", len(c.CurriculumSteps), len(c.CurriculumSizes))
	case c.TrainEvery > 1 && c.BatchEvery != "move":
		return fault.Refuse("train_every", "counts moves, so it needs batch_every to be move, not %s", c.BatchEvery)
	case c.TargetEveryGames == 0 && c.TargetEveryUpdates == 0 && c.TargetTau < 1:
		return fault.Refuse("target_tau", "needs a target network; give target_every_updates too, such as 1")
	case parameters > nn.MaxParameters:
		return fault.Refuse("hidden", "makes a network of %d parameters; at most %d are allowed", parameters, nn.MaxParameters)
	case c.ReplaySize < round:
		return fault.Refuse("replay_size", "is %d; it must hold one round of play, which is %d moves (parallel_games times lag)", c.ReplaySize, round)
	case c.replayBytes() > MaxReplayBytes:
		return fault.Refuse("replay_size", "needs %d MiB with this observation; at most %d MiB are allowed", c.replayBytes()>>20, MaxReplayBytes>>20)
	case c.MemoryBytes() > MaxMemoryBytes:
		return fault.Refuse("batch_size", "with this hidden and replay_size needs %d MiB; at most %d MiB are allowed", c.MemoryBytes()>>20, MaxMemoryBytes>>20)
	case c.roundWork() > maxRoundWork:
		return fault.Refuse("batch_size", "times the network's parameters and the updates in one round is %.2g; at most %.2g is allowed, so lower batch_size, hidden, lag or parallel_games", c.roundWork(), maxRoundWork)
	}
	return nil
}

// MemoryBytes estimates the most memory that the run holds at once.
func (c *Config) MemoryBytes() int64 {
	const (
		float = 4
		// A snapshot is a copy and then a compressed copy, and Go frees the one before only after making the next.
		replayCopies        = 5
		weightCopies        = 64        // seven working copies, each of them likewise
		mostCheckpointBytes = 192 << 20 // on their way to the disk
		rowCopies           = 3         // each layer's output, its gradient, and the target pass
		bytesPerCell        = 36        // a game, its saved position and its ending
		bytesPerEnv         = 128 << 10 // its scores on their way to the disk
		everythingElse      = 32 << 20
	)
	units, cells := 0, 0
	for _, width := range c.Shape() {
		units += width
	}
	for env := range c.ParallelGames {
		width, height := c.BoardOf(env)
		cells += width * height
	}
	weights := weightCopies * c.Shape().Bytes()
	return replayCopies*c.replayBytes() + weights + min(weights, mostCheckpointBytes) +
		int64(rowCopies*float*units)*int64(c.BatchSize+c.ParallelGames) +
		int64(bytesPerCell*cells+bytesPerEnv*c.ParallelGames) + everythingElse
}

func (c *Config) replayBytes() int64 {
	each := kernel.PackedBytes*c.Sensing().Width() + 1
	if c.PriorityAlpha > 0 {
		each += 16
	}
	return int64(c.ReplaySize) * int64(each)
}

// roundWork is the most learning that one round can call for.
func (c *Config) roundWork() float64 {
	updates := c.RoundSteps()
	if c.BatchEvery == "game" {
		updates = max(1, updates*c.ParallelGames/4) // few games are shorter than four moves
	}
	rows := updates*c.BatchSize + c.RoundSteps()*c.ParallelGames
	return float64(rows) * float64(c.Shape().Parameters())
}
