package config

import "github.com/snakeq/snakeq/engine/snake"

// interleave picks a share of the numbers from 0 up, evenly spaced, so that every
// kind of env gets every rate of exploration. It never picks 0.
func interleave(number int, share float64) (picked bool, pickedBefore int) {
	pickedBefore = int(float64(number) * share)
	return int(float64(number+1)*share) > pickedBefore, pickedBefore
}

// BoardOf gives the board of one of the lockstep games. A small board reaches the crowded endgame,
// where the skill lies, in far fewer moves.
func (c *Config) BoardOf(env int) (width, height int) {
	practises, practiceBefore := interleave(env, c.PracticeShare)
	if !practises {
		return c.Width, c.Height
	}
	// Sides are even, as a board with two odd sides can be filled only by luck.
	percent := c.PracticeSizes[practiceBefore%len(c.PracticeSizes)]
	scale := func(side int) int { return min(snake.MaxSide, max(snake.MinSide, (side*percent+100)/200*2)) }
	return scale(c.Width), scale(c.Height)
}

// RehearsesOpening tells whether one of the lockstep games plays only openings.
func (c *Config) RehearsesOpening(env int) bool {
	practises, practiceBefore := interleave(env, c.PracticeShare)
	rehearses, _ := interleave(env-practiceBefore, c.OpeningShare)
	return rehearses && !practises
}
