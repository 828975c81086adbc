package snake

import "fmt"

// Board is a position as clients write and read it.
type Board struct {
	Width  int `json:"width"`
	Height int `json:"height"`
	// Snake runs from the head to the tail. Many games repeat the tail's cell after
	// a meal: each repeat keeps the tail in place for one move without food.
	Snake          []Cell `json:"snake"`
	Food           *Cell  `json:"food"` // nil once the board is full
	StepsSinceFood int    `json:"steps_since_food"`
	// Heading is needed only by a snake of one cell, which has no neck to show it.
	Heading *Direction `json:"heading,omitempty"`
}

// BoardError says which field of a Board is impossible, and why.
type BoardError struct {
	Field, Reason string
}

func (e *BoardError) Error() string { return e.Field + " " + e.Reason }

func impossible(field, format string, args ...any) error {
	return &BoardError{field, fmt.Sprintf(format, args...)}
}

func (c Cell) String() string { return fmt.Sprintf("[%d,%d]", c[0], c[1]) }

// Board returns the current position.
func (g *Game) Board() Board {
	b := Board{Width: g.grid.Width, Height: g.grid.Height, Snake: make([]Cell, g.length+g.growth), StepsSinceFood: g.hunger}
	for i := range b.Snake {
		b.Snake[i] = g.grid.Cell(g.Segment(min(i, g.length-1)))
	}
	if g.length == 1 {
		b.Heading = new(g.heading)
	}
	if g.outcome != Won {
		b.Food = new(g.grid.Cell(g.food))
	}
	return b
}

// FromBoard starts a game at a position, with the score that a snake of that
// length has earned. An impossible or full board gives a *BoardError.
func FromBoard(b Board, seed uint64) (*Game, error) {
	if err := b.checkCounts(); err != nil {
		return nil, err
	}
	g := emptyGame(b.Width, b.Height)
	if err := g.lay(b.Snake); err != nil {
		return nil, err
	}
	switch {
	case b.Heading == nil && g.length == 1:
		return nil, impossible("heading", "is missing; a snake of one cell needs it, as up, right, down or left")
	case b.Heading != nil && g.length > 1 && *b.Heading != g.heading:
		return nil, impossible("heading", "is %v, but the snake's first two cells say %v; list the head first, with y running down, or leave heading out", *b.Heading, g.heading)
	case g.length == g.grid.Area():
		return nil, impossible("snake", "fills the board, so the game is won and no move is left")
	case len(b.Snake) > g.grid.Area():
		return nil, impossible("snake", "has %d segments, counting the repeats of its tail, but the board has only %d cells", len(b.Snake), g.grid.Area())
	case b.Food == nil:
		return nil, impossible("food", "is missing; give a free cell as [x,y]")
	case !g.grid.contains(*b.Food):
		return nil, g.offBoard("food", *b.Food)
	case !g.IsFree(g.grid.Spot(*b.Food)):
		return nil, impossible("food", "%v is on the snake; give a free cell", *b.Food)
	}
	if b.Heading != nil {
		g.heading = *b.Heading
	}
	g.food = g.grid.Spot(*b.Food)
	g.score = max(0, len(b.Snake)-StartLength)
	g.hunger = b.StepsSinceFood
	g.Reseed(seed)
	return g, nil
}

func (b Board) checkCounts() error {
	// The last board of a stalled game is one move past the limit.
	switch stalledAt := Patience*len(b.Snake) + 1; {
	case b.Width < MinSide || b.Width > MaxSide:
		return impossible("width", "is %d; it must be from %d to %d", b.Width, MinSide, MaxSide)
	case b.Height < MinSide || b.Height > MaxSide:
		return impossible("height", "is %d; it must be from %d to %d", b.Height, MinSide, MaxSide)
	case len(b.Snake) == 0:
		return impossible("snake", "is empty; give its cells as [x,y], head first")
	case b.StepsSinceFood < 0 || b.StepsSinceFood > stalledAt:
		return impossible("steps_since_food", "is %d; it must be from 0 to %d, where this snake stalls", b.StepsSinceFood, stalledAt)
	}
	return nil
}

// lay walks the snake onto an empty board, tail first.
func (g *Game) lay(cells []Cell) error {
	for last := len(cells) - 1; last > 0 && cells[last] == cells[last-1]; last-- {
		g.growth++
	}
	for i := len(cells) - 1 - g.growth; i >= 0; i-- {
		if !g.grid.contains(cells[i]) {
			return g.offBoard("snake", cells[i])
		}
		spot := g.grid.Spot(cells[i])
		if !g.IsFree(spot) {
			return impossible("snake", "overlaps itself at %v; only the last cell may be repeated", cells[i])
		}
		if g.length > 0 && !g.face(spot) {
			return impossible("snake", "has a gap between %v and %v; each cell must share a side with the next", cells[i], cells[i+1])
		}
		g.enter(spot)
	}
	return nil
}

// face turns the head towards s, if they are neighbours.
func (g *Game) face(s Spot) bool {
	for d := Up; d <= Left; d++ {
		if g.Head()+g.grid.Step(d) == s {
			g.heading = d
			return true
		}
	}
	return false
}

func (g *Game) offBoard(field string, c Cell) error {
	return impossible(field, "cell %v is out of bounds; x runs from 0 to %d and y from 0 to %d", c, g.grid.Width-1, g.grid.Height-1)
}
