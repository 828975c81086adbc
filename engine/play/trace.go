package play

import "github.com/snakeq/snakeq/engine/snake"

// Trace lets a client draw every frame of several moves without knowing
// the rules. For frame i it puts Heads[i] in front of the snake, takes over the
// Meal with that index if there is one, and cuts the snake to its length.
type Trace struct {
	Heads []snake.Cell `json:"heads"`
	Meals []Meal       `json:"meals"`
}

// Meal is what changed in a frame where the snake ate.
type Meal struct {
	Index  int         `json:"index"`
	Length int         `json:"length"`
	Food   *snake.Cell `json:"food"` // nil once the board is full
	Score  int         `json:"score"`
}

// trace plays a recording again.
func (r *Recording) trace() *Trace {
	trace, game := &Trace{Heads: make([]snake.Cell, 0, r.moves)}, r.Start()
	for i := range r.moves {
		head, score := game.Head(), game.Score()
		game.Step(r.Action(i))
		if game.Head() != head {
			trace.addFrame(game, game.Score() > score)
		}
	}
	return trace
}

func (t *Trace) addFrame(g *snake.Game, ate bool) {
	if ate {
		meal := Meal{Index: len(t.Heads), Length: g.Length() + g.Growth(), Score: g.Score()}
		if g.Outcome() != snake.Won {
			meal.Food = new(g.Grid().Cell(g.Food()))
		}
		t.Meals = append(t.Meals, meal)
	}
	t.Heads = append(t.Heads, g.Grid().Cell(g.Head()))
}
