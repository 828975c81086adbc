// Package snake holds the rules of the game: no learning and no I/O.
package snake

import (
	"math/bits"
	"math/rand/v2"
)

const (
	// StartLength is the length of a new snake.
	StartLength = 3
	// Patience is how many moves per segment a snake may make without eating.
	Patience = 100

	FoodReward  float32 = 10
	DeathReward float32 = -10
)

// Game is one game in progress or ended. It is not safe for concurrent use.
// Its parts are kept small, since thousands of games in a batch share one cache.
type Game struct {
	grid    *Grid
	sets    Set      // Free, and then Links for each direction
	body    []uint16 // of Spots: a ring, indexed by the clock
	entered []uint16 // by Spot: the clock when the head last came there
	head    Spot
	food    Spot
	clock   uint16 // cells that the head has entered; it may wrap, since only differences are used
	heading Direction
	outcome Outcome
	length  int
	growth  int // see Growth
	score   int
	steps   int
	hunger  int
	random  rand.PCG
}

// New starts a game. Both sides must be within MinSide and MaxSide.
func New(width, height int, seed uint64) *Game {
	g := emptyGame(width, height)
	g.Reset(seed)
	return g
}

func emptyGame(width, height int) *Game {
	grid := gridOf(width, height)
	ring := 1 << bits.Len(uint(grid.Area()-1))
	trail := make([]uint16, ring+len(grid.places))
	g := &Game{grid: grid, sets: make(Set, 5*grid.words), body: trail[:ring], entered: trail[ring:]}
	copy(g.sets, grid.all)
	return g
}

// Reset starts a new game on the same board without allocating.
func (g *Game) Reset(seed uint64) {
	*g = Game{grid: g.grid, sets: g.sets, body: g.body, entered: g.entered, heading: Right}
	clear(g.sets[copy(g.sets, g.grid.all):])
	g.Reseed(seed)
	for back := StartLength - 1; back >= 0; back-- {
		g.enter(g.grid.Spot(Cell{g.grid.Width/2 - back, g.grid.Height / 2}))
	}
	g.placeFood()
}

// Reseed decides anew where all further food will fall.
func (g *Game) Reseed(seed uint64) {
	// Neighbouring seeds are common, so spread them over the generator's state.
	g.random.Seed(seed*0x9e3779b97f4a7c15, seed)
}

// Step plays one move and returns its reward. A fatal move leaves the board as
// it was. Once the game has ended, Step does nothing.
func (g *Game) Step(a Action) (reward float32) {
	if g.outcome != Playing {
		return 0
	}
	g.steps++
	next := g.Next(a)
	if !g.IsFree(next) {
		g.outcome = Body
		if g.grid.IsWall(next) {
			g.outcome = Wall
		}
		return DeathReward
	}
	g.heading = g.heading.After(a)
	g.enter(next)

	if next == g.food {
		g.score++
		g.hunger = 0
		if g.length == g.grid.Area() {
			g.outcome = Won
		} else {
			g.placeFood()
		}
		return FoodReward
	}

	if g.growth > 0 {
		g.growth--
	} else {
		g.vacateTail()
	}
	g.hunger++
	if g.hunger > Patience*(g.length+g.growth) {
		g.outcome = Stalled
	}
	return 0
}

// enter makes s, the cell ahead, the head, which lengthens the snake.
func (g *Game) enter(s Spot) {
	if g.length > 0 {
		g.grid.Add(g.Links(g.heading), g.Head())
	}
	g.clock++
	g.head = s
	g.body[int(g.clock)&(len(g.body)-1)] = uint16(s)
	g.entered[s] = g.clock
	g.grid.Remove(g.Free(), s)
	g.length++
}

func (g *Game) vacateTail() {
	tail := g.grid.places[g.Tail()]
	g.sets[tail.word] |= tail.bit
	for at := int(tail.word) + g.grid.words; at < len(g.sets); at += g.grid.words {
		g.sets[at] &^= tail.bit
	}
	g.length--
}

func (g *Game) placeFood() {
	n, _ := bits.Mul64(g.random.Uint64(), uint64(g.grid.Area()-g.length))
	g.food = g.grid.nth(g.Free(), int(n))
}

// CopyFrom makes g an independent copy of other, which has the same size.
func (g *Game) CopyFrom(other *Game) {
	sets, body, entered := g.sets, g.body, g.entered
	copy(sets, other.sets)
	copy(body, other.body)
	copy(entered, other.entered)
	*g = *other
	g.sets, g.body, g.entered = sets, body, entered
}

func (g *Game) Grid() *Grid        { return g.grid }
func (g *Game) Outcome() Outcome   { return g.outcome }
func (g *Game) Heading() Direction { return g.heading }
func (g *Game) Score() int         { return g.score }
func (g *Game) Steps() int         { return g.steps }

// Length is the number of cells that the snake holds.
func (g *Game) Length() int { return g.length }

// Growth is the number of moves without food for which the tail will stay where
// it is. Only a game from a Board that repeats its tail cell has any.
func (g *Game) Growth() int { return g.growth }

// Hunger is the number of moves since the last food.
func (g *Game) Hunger() int { return g.hunger }

// Food is where the food lies. In a won game it is under the head.
func (g *Game) Food() Spot { return g.food }

// Segment returns the i-th cell of the snake, counting from 0 at the head.
func (g *Game) Segment(i int) Spot { return Spot(g.body[(int(g.clock)-i)&(len(g.body)-1)]) }

func (g *Game) Head() Spot { return g.head }
func (g *Game) Tail() Spot { return g.Segment(g.length - 1) }

// Next is the spot that action a would enter.
func (g *Game) Next(a Action) Spot { return g.Head() + g.grid.Step(g.heading.After(a)) }

// Free is the set of cells that the snake does not hold. Do not change it.
func (g *Game) Free() Set { return g.sets[:g.grid.words] }

// Links is the set of the snake's cells that it left in direction d: all but
// the head are in one of the four. Do not change it.
func (g *Game) Links(d Direction) Set { return g.sets[int(d&3+1)*g.grid.words:][:g.grid.words] }

// IsFree reports whether s is neither wall nor snake.
func (g *Game) IsFree(s Spot) bool { return g.grid.Has(g.sets, s) }

// SegmentAt is the inverse of Segment, for a cell that the snake holds.
func (g *Game) SegmentAt(s Spot) int { return int(g.clock - g.entered[s]) }
