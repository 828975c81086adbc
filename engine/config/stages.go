package config

// stage is a part of a run that trains on a board smaller than the target.
type stage struct {
	width, height int
	steps         int64
}

// stages leaves out a board that is no smaller than the target, or the same as the one before.
func (c *Config) stages() (stages []stage) {
	for i, side := range c.CurriculumSizes {
		s := stage{min(side, c.Width), min(side, c.Height), int64(c.CurriculumSteps[i])}
		last := len(stages) - 1
		if s.width*s.height < c.Width*c.Height && (last < 0 || s.width != stages[last].width || s.height != stages[last].height) {
			stages = append(stages, s)
		}
	}
	return stages
}

// StageAt gives the stage of the curriculum that follows that many moves, counting from 0, and the move at
// which it ends. The last is on the target board, and its end is 0.
func (c *Config) StageAt(steps int64) (number int, end int64) {
	stages := c.stages()
	for number, s := range stages {
		if end += s.steps; steps < end {
			return number, end
		}
	}
	return len(stages), 0
}

// InStage is the config by which one stage trains, as if its board were the target.
func (c Config) InStage(number int) Config {
	if stages := c.stages(); number < len(stages) {
		s := stages[number]
		// A game then has as many random moves for each cell as on the target board.
		c.Epsilon = min(1, c.Epsilon*float64(c.Width*c.Height)/float64(s.width*s.height))
		c.Width, c.Height = s.width, s.height
	}
	c.Seed += uint64(number) << 54 // other games than any seed of a request has
	return c
}
