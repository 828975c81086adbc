package dqn

import (
	"testing"

	"github.com/snakeq/snakeq/engine/snake"
)

func TestOpeningsTakeTheirShareOfTheTargetBoard(t *testing.T) {
	c := spatial()
	c.PracticeShare, c.OpeningShare = 0.5, 0.25
	openings := 0
	for number := range c.ParallelGames {
		if s := newSlot(&c, number); s.Opening {
			openings++
			if number == 0 || s.Game.Grid().Width != c.Width {
				t.Errorf("slot %d rehearses on a board %d wide", number, s.Game.Grid().Width)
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
	c := spatial()
	c.Width, c.Height = 8, 12
	s := newSlot(&c, 0)
	s.Opening = true
	for range 20 {
		m, over := s.play(&c, tour(s.Game), 0)
		for !over {
			m, over = s.play(&c, tour(s.Game), 0)
		}
		// A lap of the tour passes the food.
		if steps := s.Game.Steps(); m&^actionBits != ate|truncated || steps <= 300 || steps > 300+96 {
			t.Fatalf("the opening ended after %d moves with %b", steps, m)
		}
		if s.finish(&c); s.Game.Steps() != 0 {
			t.Fatal("the next opening began midway")
		}
	}
}

func TestOpeningsHaveNoScores(t *testing.T) {
	c := small("classic")
	c.ParallelGames, c.OpeningShare = 2, 0.5
	trainer, moves := begin(t, c), int64(0)
	for _, score := range new(history).finish(t, trainer).Scores {
		moves += int64(score.Steps)
	}
	if moves != trainer.Ticks {
		t.Errorf("the scores hold %d moves, but the one slot that is scored made %d", moves, trainer.Ticks)
	}
}

func TestOnlyARandomFatalMoveIsTakenBack(t *testing.T) {
	c := spatial()
	facingWall := func() *slot {
		s := newSlot(&c, 0)
		s.Game, _ = snake.FromBoard(snake.Board{Width: 4, Height: 4, Snake: []snake.Cell{{3, 0}, {2, 0}}, Food: &snake.Cell{0, 3}}, 0)
		return s
	}
	if m, over := facingWall().play(&c, snake.Straight, 0); !over || m != died|terminated {
		t.Errorf("a fatal greedy move gave %b, over %v", m, over)
	}
	s, undone := facingWall(), 0
	for range 50 {
		game := facingWall().Game
		s.Game = game
		if m, over := s.play(&c, snake.TurnRight, 1); m&died != 0 {
			undone++
			if over || game.Steps() != 0 || m&explored == 0 || m&terminated == 0 {
				t.Fatalf("a fatal random move gave %b, over %v", m, over)
			}
		}
	}
	if undone == 0 {
		t.Error("no random move was fatal")
	}
}

func TestAnEndingIsReplayedWithOtherFoodAndNoScore(t *testing.T) {
	c := spatial()
	c.Width, c.Height, c.EndingReplays, c.RestartShare = 10, 12, 6, 0
	s := newSlot(&c, 0)
	playOut := func() (Score, bool) {
		for over := false; !over; {
			_, over = s.play(&c, tour(s.Game), 0)
		}
		return s.finish(&c)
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
