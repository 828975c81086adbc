package curriculum

import (
	"testing"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/snake"
)

func board(width, height int) *config.Config {
	c, _ := config.OfPreset("classic")
	c.Width, c.Height = width, height
	return &c
}

func TestOpeningsTakeTheirShareOfTheTargetBoard(t *testing.T) {
	c := board(20, 20)
	c.ParallelGames, c.PracticeShare, c.OpeningShare = 128, 0.5, 0.25
	openings := 0
	for number, e := range NewEnvs(c) {
		if e.opening {
			openings++
			if number == 0 || e.Game.Grid().Width != c.Width {
				t.Errorf("env %d rehearses on a board %d wide", number, e.Game.Grid().Width)
			}
		}
	}
	if openings != 16 {
		t.Errorf("%d of the 64 games on the target board are openings, want 16", openings)
	}
}

// tour follows a cycle through every cell of an even board, and so never dies.
func tour(g *snake.Game) snake.Action {
	head, grid := g.Grid().Cell(g.Head()), g.Grid()
	x, y, want := head[0], head[1], snake.Down
	switch {
	case x == 0 && y > 0:
		want = snake.Up
	case y%2 == 0 && x < grid.Width-1:
		want = snake.Right
	case y%2 == 1 && (x > 1 || y == grid.Height-1):
		want = snake.Left
	}
	for a := range snake.Action(snake.Actions) {
		if g.Heading().After(a) == want {
			return a
		}
	}
	panic("the snake has left the tour")
}

func TestAnOpeningIsCutShortAtAMealAndBeginsAfresh(t *testing.T) {
	c := board(8, 12)
	s := NewEnvs(c)[0]
	s.opening = true
	for range 20 {
		m, over := s.Step(tour(s.Game), false)
		for !over {
			m, over = s.Step(tour(s.Game), false)
		}
		// A lap of the tour passes the food.
		if steps := s.Game.Steps(); m != Ate|Truncated || steps <= 300 || steps > 300+96 {
			t.Fatalf("the opening ended after %d moves with %b", steps, m)
		}
		if s.Reset(); s.Game.Steps() != 0 {
			t.Fatal("the next opening began midway")
		}
	}
}

func TestOnlyARandomFatalMoveIsTakenBack(t *testing.T) {
	c := board(4, 4)
	c.UndoFatal = true
	for _, explored := range []bool{false, true} {
		e := NewEnvs(c)[0]
		e.Game, _ = snake.FromBoard(snake.Board{Width: 4, Height: 4, Snake: []snake.Cell{{3, 0}, {2, 0}}, Food: &snake.Cell{0, 3}}, 0)
		if events, over := e.Step(snake.Straight, explored); events != Died|Terminated || over == explored || (e.Game.Steps() == 0) != explored {
			t.Errorf("a fatal move, random %v, gave %b, over %v", explored, events, over)
		}
	}
}

func TestAnEndingIsReplayedWithOtherFoodAndNoScore(t *testing.T) {
	c := board(10, 12)
	c.EndingReplays = 6
	s := NewEnvs(c)[0]
	playOut := func() (Score, bool) {
		for over := false; !over; {
			_, over = s.Step(tour(s.Game), false)
		}
		return s.Reset()
	}
	for range 2 {
		if score, scored := playOut(); !scored || score.StartScore != 0 || score.Outcome != snake.Won {
			t.Fatalf("the whole game gave %+v, scored %v", score, scored)
		}
		lengths := map[int]bool{}
		for range c.EndingReplays {
			if s.Game.Length() != 116 {
				t.Fatalf("a replay began at length %d, want 116 of the 120 cells", s.Game.Length())
			}
			score, scored := playOut()
			if scored || score.Outcome != snake.Won {
				t.Fatalf("a replay gave %+v, scored %v", score, scored)
			}
			lengths[score.Steps] = true
		}
		if len(lengths) == 1 {
			t.Error("every replay took the same number of moves, so the food fell alike")
		}
	}
}
