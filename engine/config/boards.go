package config

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/snake"
	"github.com/snakeq/snakeq/engine/valid"
)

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
	if len(c.PracticeBoards) > 0 {
		return parseBoard(c.PracticeBoards[practiceBefore%len(c.PracticeBoards)])
	}
	// Sides are even, as a board with two odd sides can be filled only by luck.
	percent := c.PracticeSizes[practiceBefore%len(c.PracticeSizes)]
	scale := func(side int) int { return min(snake.MaxSide, max(snake.MinSide, (side*percent+100)/200*2)) }
	return scale(c.Width), scale(c.Height)
}

// parseBoard reads "5x7". A side that it cannot read is 0.
func parseBoard(text string) (width, height int) {
	across, down, _ := strings.Cut(strings.ToLower(text), "x")
	width, _ = strconv.Atoi(strings.TrimSpace(across))
	height, _ = strconv.Atoi(strings.TrimSpace(down))
	return width, height
}

func (c *Config) checkPracticeBoards() error {
	for i, text := range c.PracticeBoards {
		if width, height := parseBoard(text); min(width, height) < snake.MinSide || max(width, height) > snake.MaxSide {
			return fault.Refuse(fmt.Sprintf("practice_boards[%d]", i), "is %q; it must be a width and a height from %d to %d, such as 5x7", valid.Clip(text), snake.MinSide, snake.MaxSide)
		}
	}
	return nil
}

// RehearsesOpening tells whether one of the lockstep games plays only openings.
func (c *Config) RehearsesOpening(env int) bool {
	practises, practiceBefore := interleave(env, c.PracticeShare)
	rehearses, _ := interleave(env-practiceBefore, c.OpeningShare)
	return rehearses && !practises
}
