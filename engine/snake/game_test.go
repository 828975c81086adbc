package snake

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func mustBoard(t *testing.T, b Board) *Game {
	t.Helper()
	g, err := FromBoard(b, 1)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestNewGame(t *testing.T) {
	g := New(9, 7, 0)
	if got, want := g.Board().Snake, []Cell{{4, 3}, {3, 3}, {2, 3}}; !reflect.DeepEqual(got, want) || g.Heading() != Right || g.Score() != 0 {
		t.Errorf("snake %v heading %v with score %d, want %v heading right with score 0", got, g.Heading(), g.Score(), want)
	}
}

func TestEatingTheLastFoodWins(t *testing.T) {
	g := mustBoard(t, Board{Width: 4, Height: 4, Food: &Cell{0, 0}, Snake: []Cell{
		{1, 0}, {2, 0}, {3, 0}, {3, 1}, {2, 1}, {1, 1}, {0, 1}, {0, 2}, {1, 2}, {2, 2}, {3, 2}, {3, 3}, {2, 3}, {1, 3}, {0, 3},
	}})
	reward := g.Step(Straight)
	if reward != 10 || g.Outcome() != Won || g.Score() != 13 || g.Board().Food != nil || !g.Outcome().Terminated() {
		t.Errorf("reward %v, outcome %v, score %d, food %v; want 10, won, 13, none", reward, g.Outcome(), g.Score(), g.Board().Food)
	}
	if g.Step(Straight) != 0 || g.Steps() != 1 {
		t.Error("a step after the end changed the game")
	}
}

func TestCirclingStallsWithoutPenalty(t *testing.T) {
	g := mustBoard(t, Board{Width: 20, Height: 20, Snake: []Cell{{10, 10}, {9, 10}, {8, 10}}, Food: &Cell{0, 0}})
	for g.Outcome() == Playing {
		if reward := g.Step(TurnRight); reward != 0 {
			t.Fatalf("move %d was rewarded %v", g.Steps(), reward)
		}
	}
	if o := g.Outcome(); o != Stalled || g.Steps() != 301 || !o.Truncated() || o.Terminated() {
		t.Errorf("%v after %d moves, want a truncating stall after 301", o, g.Steps())
	}
}

func TestEatingResetsTheStallClock(t *testing.T) {
	g := mustBoard(t, Board{Width: 20, Height: 20, Snake: []Cell{{10, 10}, {9, 10}, {8, 10}}, Food: &Cell{11, 10}, StepsSinceFood: 300})
	if g.Step(Straight); g.Outcome() != Playing || g.Hunger() != 0 {
		t.Errorf("%v with hunger %d after a meal", g.Outcome(), g.Hunger())
	}
}

func TestTheTailIsFatal(t *testing.T) {
	g := mustBoard(t, Board{Width: 6, Height: 6, Snake: []Cell{{1, 2}, {2, 2}, {2, 1}, {1, 1}}, Food: &Cell{5, 5}})
	if reward := g.Step(TurnRight); reward != -10 || g.Outcome() != Body {
		t.Errorf("reward %v and outcome %v, want -10 and body", reward, g.Outcome())
	}
}

func TestARepeatedTailStaysForOneMove(t *testing.T) {
	g := mustBoard(t, Board{Width: 6, Height: 6, Snake: []Cell{{2, 1}, {1, 1}, {1, 1}}, Food: &Cell{5, 5}, Heading: new(Right)})
	for _, want := range [][]Cell{{{2, 1}, {1, 1}, {1, 1}}, {{3, 1}, {2, 1}, {1, 1}}, {{4, 1}, {3, 1}, {2, 1}}} {
		if got := g.Board().Snake; !slices.Equal(got, want) || g.Score() != 0 {
			t.Fatalf("after %d moves the snake is %v with score %d, want %v with 0", g.Steps(), got, g.Score(), want)
		}
		g.Step(Straight)
	}
}

func TestTheSnakeStaysWholeWhenItsClockWraps(t *testing.T) {
	g := emptyGame(20, 20)
	g.clock, g.heading = math.MaxUint16-5, Right
	for x := range 5 {
		g.enter(g.grid.Spot(Cell{x, 0}))
	}
	for head := 5; head < 15; head++ {
		g.Step(Straight)
		for i := range 5 {
			if spot := g.grid.Spot(Cell{head - i, 0}); g.Segment(i) != spot || g.SegmentAt(spot) != i {
				t.Fatalf("at clock %d, segment %d is at %v, and %v holds segment %d", g.clock, i, g.Segment(i), spot, g.SegmentAt(spot))
			}
		}
	}
}

func TestFoodIsUniformOverFreeCellsForNeighbouringSeeds(t *testing.T) {
	const games, free = 32_000, 5*7 - StartLength
	counts := map[Cell]float64{}
	for seed := range uint64(games) {
		counts[*New(5, 7, seed).Board().Food]++
	}
	var chiSquare float64
	for _, count := range counts {
		excess := count - games/free
		chiSquare += excess * excess / (games / free)
	}
	// 61.1 is the 99.9th percentile for 31 degrees of freedom.
	if len(counts) != free || chiSquare > 61.1 {
		t.Errorf("food fell on %d of %d cells, chi-square %.1f", len(counts), free, chiSquare)
	}
}

func TestImpossibleBoardsNameTheirFault(t *testing.T) {
	snake, food := []Cell{{2, 1}, {1, 1}}, &Cell{0, 0}
	for want, b := range map[string]Board{
		"width is 3":                     {3, 8, snake, food, 0, nil},
		"height is 65":                   {8, 65, snake, food, 0, nil},
		"snake is empty":                 {8, 8, nil, food, 0, nil},
		"heading is missing":             {8, 8, snake[:1], food, 0, nil},
		"heading is up, but":             {8, 8, snake, food, 0, new(Up)},
		"snake has 17 segments":          {4, 4, slices.Repeat(snake[:1], 17), food, 0, new(Up)},
		"snake overlaps itself at [2,1]": {8, 8, []Cell{{2, 1}, {2, 1}, {1, 1}}, food, 0, nil},
		"snake has a gap":                {8, 8, []Cell{{2, 2}, {1, 1}}, food, 0, nil},
		"snake overlaps":                 {8, 8, []Cell{{1, 1}, {2, 1}, {1, 1}}, food, 0, nil},
		"snake cell [8,1] is":            {8, 8, []Cell{{8, 1}, {7, 1}}, food, 0, nil},
		"food is missing":                {8, 8, snake, nil, 0, nil},
		"food cell [0,-1] is":            {8, 8, snake, &Cell{0, -1}, 0, nil},
		"food [1,1] is on":               {8, 8, snake, &Cell{1, 1}, 0, nil},
		"steps_since_food is -1":         {8, 8, snake, food, -1, nil},
	} {
		_, err := FromBoard(b, 0)
		var fault *BoardError
		if !errors.As(err, &fault) || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestNamesAreReadInAnyCase(t *testing.T) {
	var a Action
	if err := a.UnmarshalText([]byte("LeFt")); err != nil || a != TurnLeft {
		t.Errorf("got %v, %v", a, err)
	}
	if err := a.UnmarshalText([]byte("up")); err == nil || !strings.Contains(err.Error(), "straight, right, left") {
		t.Errorf("the error does not list the actions: %v", err)
	}
}
