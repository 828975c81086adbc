package store

import (
	"strconv"

	"github.com/snakeq/snakeq/engine/curriculum"
	"github.com/snakeq/snakeq/engine/snake"
)

// A chunk's games are JSON, so that SQL can read them: an array with this many numbers for each game.
// They are written and read by hand because a run can finish several hundred thousand a second.
const gameFields = 7

func encodeGames(scores []curriculum.Score) []byte {
	text := append(make([]byte, 0, 24*len(scores)), '[')
	runSteps := scores[0].RunSteps
	for i := range scores {
		s := &scores[i]
		text = append(text, '[')
		for _, field := range [gameFields]int64{
			int64(s.Score), int64(s.Steps), int64(s.Outcome), int64(s.Width), int64(s.Height), int64(s.StartScore), s.RunSteps - runSteps,
		} {
			if uint64(field) < 10 {
				text = append(text, '0'+byte(field), ',')
			} else {
				text = append(strconv.AppendInt(text, field, 10), ',')
			}
		}
		text = append(text[:len(text)-1], ']', ',')
		runSteps = s.RunSteps
	}
	return append(text[:len(text)-1], ']')
}

// decodeGames appends a chunk's games to scores, and reports whether they agree with the chunk's columns.
func decodeGames(c *chunk, scores []curriculum.Score) (_ []curriculum.Score, sound bool) {
	var (
		fields         [gameFields]int
		field, number  int
		inNumber       bool
		game, runSteps = c.firstGame, c.first.Steps
	)
	for _, char := range c.games {
		if digit := char - '0'; digit < 10 {
			number, inNumber = 10*number+int(digit), true
			continue
		}
		if !inNumber {
			continue
		}
		fields[field], number, inNumber = number, 0, false
		if field++; field < gameFields {
			continue
		}
		if fields[2] < int(snake.Wall) || fields[2] > int(snake.Stalled) {
			return scores, false
		}
		runSteps += int64(fields[6])
		scores = append(scores, curriculum.Score{
			Game: game, Score: fields[0], Steps: fields[1], Outcome: snake.Outcome(fields[2]),
			Width: fields[3], Height: fields[4], StartScore: fields[5], RunSteps: runSteps,
		})
		field = 0
		game++
	}
	return scores, field == 0 && game == c.lastGame+1 && runSteps == c.last.Steps
}
