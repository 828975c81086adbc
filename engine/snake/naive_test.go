package snake

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

var steps = []Cell{Up: {0, -1}, Right: {1, 0}, Down: {0, 1}, Left: {-1, 0}}

// naiveStep applies the rules to a plain list of cells. It leaves eaten food in place.
func naiveStep(b Board, a Action) (Board, float32, Outcome) {
	head := b.Snake[0]
	var dx, dy int
	if b.Heading == nil {
		dx, dy = head[0]-b.Snake[1][0], head[1]-b.Snake[1][1]
	} else {
		dx, dy = steps[*b.Heading][0], steps[*b.Heading][1]
	}
	switch a {
	case TurnRight:
		dx, dy = -dy, dx
	case TurnLeft:
		dx, dy = dy, -dx
	}
	next := Cell{head[0] + dx, head[1] + dy}
	switch {
	case next[0] < 0 || next[1] < 0 || next[0] >= b.Width || next[1] >= b.Height:
		return b, -10, Wall
	case slices.Contains(b.Snake, next):
		return b, -10, Body
	}
	b.Snake, b.Heading = append([]Cell{next}, b.Snake...), nil
	if next == *b.Food {
		b.StepsSinceFood = 0
		if len(b.Snake) == b.Width*b.Height {
			return b, 10, Won
		}
		return b, 10, Playing
	}
	b.Snake = b.Snake[:len(b.Snake)-1]
	if len(b.Snake) == 1 {
		b.Heading = new(Direction(slices.Index(steps, Cell{dx, dy})))
	}
	if b.StepsSinceFood++; b.StepsSinceFood > 100*len(b.Snake) {
		return b, 0, Stalled
	}
	return b, 0, Playing
}

// wander mostly avoids dying, so that games last.
func wander(g *Game, random *rand.Rand) Action {
	for _, a := range random.Perm(Actions) {
		if g.IsFree(g.Next(Action(a))) || random.IntN(300) == 0 {
			return Action(a)
		}
	}
	return Straight
}

func TestRulesMatchTheNaiveVersion(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	seen := map[Outcome]int{}
	for game := range 6000 {
		spread := 1
		if game%10 == 0 {
			spread = MaxSide - MinSide + 1
		}
		g := New(MinSide+random.IntN(spread), MinSide+random.IntN(spread), random.Uint64())
		if b := g.Board(); game%10 == 1 { // a snake of one cell, perhaps with more stacked on it
			b.Snake, b.Heading = slices.Repeat(b.Snake[:1], 1+random.IntN(4)), new(Direction(random.IntN(4)))
			g = mustBoard(t, b)
		}
		for g.Outcome() == Playing {
			a, score := wander(g, random), g.Score()
			want, wantReward, wantOutcome := naiveStep(g.Board(), a)
			reward, got := g.Step(a), g.Board()
			if wantReward > 0 {
				score++
				want.Food = got.Food
			}
			if !reflect.DeepEqual(got, want) || reward != wantReward || g.Outcome() != wantOutcome || g.Score() != score {
				t.Fatalf("after %v: %+v, %v, %v; want %+v, %v, %v", a, got, reward, g.Outcome(), want, wantReward, wantOutcome)
			}
			if g.Outcome() != Won && (slices.Contains(got.Snake, *got.Food) || !g.Grid().contains(*got.Food)) {
				t.Fatalf("the food is not on a free cell: %+v", got)
			}
		}
		seen[g.Outcome()]++
	}
	if len(seen) != 4 {
		t.Errorf("not every outcome was exercised: %v", seen)
	}
}

func TestSavedAndCopiedGamesPlayOnAlike(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		g, restored, copied := New(5, 6, random.Uint64()), new(Game), New(5, 6, 0)
		b := g.Board()
		b.Snake = append(b.Snake, slices.Repeat(b.Snake[2:], random.IntN(6))...)
		g = mustBoard(t, b)
		for range 3 {
			g.Step(TurnRight)
		}
		data, err := g.MarshalBinary()
		if err == nil {
			err = restored.UnmarshalBinary(data)
		}
		if err != nil {
			t.Fatal(err)
		}
		copied.CopyFrom(g)
		for g.Outcome() == Playing {
			a := wander(g, random)
			g.Step(a)
			for _, twin := range []*Game{restored, copied} {
				twin.Step(a)
				if !reflect.DeepEqual(twin.Board(), g.Board()) || twin.Steps() != g.Steps() || twin.Score() != g.Score() {
					t.Fatalf("%+v parted from %+v", twin.Board(), g.Board())
				}
			}
		}
	}
}
