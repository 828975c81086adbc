package config

import (
	"cmp"
	"slices"
)

// checkpointsInABudget is the fewest checkpoints that a board-filling preset takes.
const checkpointsInABudget = 10

// schedules are the settings that follow from the budget.
type schedules struct {
	decaySteps, checkpointGames, checkpointSteps int64
	curriculumSteps                              []int
}

// schedulesFor fits the preset's schedules to the budget. The published recipes have none that depend
// on it, so a longer run of theirs begins like a shorter one.
func (c *Config) schedulesFor() schedules {
	preset := forBoard(c.Preset, c.Width, c.Height)
	s := schedules{preset.DecaySteps, preset.CheckpointEveryGames, preset.CheckpointEverySteps, preset.CurriculumSteps}
	// A run ends before its exploration does. With no random moves left, the network forgets what the
	// moves that it avoids would cost.
	if tuned, _ := OfPreset(c.Preset); s.decaySteps > 0 {
		s.decaySteps = cmp.Or(c.MaxSteps, preset.MaxSteps) * (100 * tuned.DecaySteps / tuned.MaxSteps) / 100
	}
	// However short the run, a stop leaves something to play.
	if s.checkpointSteps > 0 && c.MaxSteps > 0 {
		s.checkpointSteps = min(s.checkpointSteps, max(1, c.MaxSteps/checkpointsInABudget))
	}
	if s.checkpointSteps > 0 && c.MaxGames > 0 {
		s.checkpointGames = max(1, c.MaxGames/checkpointsInABudget)
	}
	// However short the run, half of it is on the target board.
	var staged int64
	for _, stage := range preset.stages() {
		staged += stage.steps
	}
	if c.MaxSteps > 0 && c.MaxSteps < 2*staged {
		for i, steps := range s.curriculumSteps {
			s.curriculumSteps[i] = int(max(1, int64(steps)*c.MaxSteps/(2*staged)))
		}
	}
	return s
}

// WithBudget is the config under another budget. A schedule that followed from the old one follows the new.
func (c Config) WithBudget(games, steps int64) Config {
	before := c.schedulesFor()
	// The first release stored every decay as 1.25 budgets.
	decayFollows := c.DecaySteps == before.decaySteps || before.decaySteps > 0 && c.MaxSteps > 0 && c.DecaySteps == c.MaxSteps+c.MaxSteps/4
	c.MaxGames, c.MaxSteps = games, steps
	after := c.schedulesFor()
	if decayFollows {
		c.DecaySteps = after.decaySteps
	}
	if c.CheckpointEveryGames == before.checkpointGames && c.CheckpointEverySteps == before.checkpointSteps {
		c.CheckpointEveryGames, c.CheckpointEverySteps = after.checkpointGames, after.checkpointSteps
	}
	if slices.Equal(c.CurriculumSteps, before.curriculumSteps) {
		c.CurriculumSteps = after.curriculumSteps
	}
	return c
}
