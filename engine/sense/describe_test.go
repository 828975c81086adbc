package sense

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/snakeq/snakeq/engine/snake"
)

// pocketGame faces the top wall, with a pocket of two cells on its left and the food on its right.
func pocketGame(t *testing.T) *snake.Game {
	t.Helper()
	return mustBoard(t, snake.Board{Width: 6, Height: 4, Food: &cell{5, 0}, Snake: []cell{{2, 0}, {2, 1}, {1, 1}, {0, 1}, {0, 2}, {0, 3}}})
}

func TestMovesAreDescribedFromTheBoard(t *testing.T) {
	want := [snake.Actions]Move{
		{Action: snake.Straight, Direction: snake.Up, Cell: cell{2, -1}, Fatal: true, Description: "would crash into the wall"},
		{
			Action: snake.TurnRight, Direction: snake.Right, Cell: cell{3, 0}, NearerFood: true, RegionSize: 16, TailReachable: true, FoodDistance: new(3),
			Description: "takes the shortest way to the food (3 moves), has 16 cells of room and keeps a path to the tail",
		},
		{
			Action: snake.TurnLeft, Direction: snake.Left, Cell: cell{1, 0}, RegionSize: 2,
			Description: "has no open way to the food, has 2 cells of room and has no path to the tail",
		},
	}
	if got := new(Sensor).Describe(pocketGame(t)); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestMovesThatAreAsGoodAreToldApartByWhatLiesAhead(t *testing.T) {
	g := mustBoard(t, snake.Board{Width: 8, Height: 6, Food: &cell{5, 4}, Snake: []cell{{3, 2}, {2, 2}, {1, 2}}})
	for a, want := range []string{
		"takes the shortest way to the food (4 moves) and has 4 cells clear ahead",
		"takes the shortest way to the food (4 moves) and has 3 cells clear ahead",
		"takes a longer way to the food (6 moves)",
	} {
		if got := new(Sensor).Describe(g)[a].Description; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestDescriptionsAreTrueAndDifferWhereTheMovesDo(t *testing.T) {
	random, sensor := rand.New(rand.NewPCG(5, 6)), new(Sensor)
	type facts struct {
		room, toFood int
		tail, splits bool
	}
	for range 1500 {
		g := tangledGame(t, random, 4+random.IntN(7), 4+random.IntN(7))
		n, said := newNaive(g.Board()), map[string]facts{}
		for _, move := range sensor.Describe(g) {
			if move.Fatal {
				continue
			}
			region, _ := n.region(move.Cell)
			want := facts{room: len(region), tail: n.tailJoinedAfter(move.Cell)}
			if distance, ok := n.free.walk(move.Cell)[n.food]; ok {
				want.toFood = int(distance) + 1
			}
			for _, side := range sides(move.Cell) {
				want.splits = want.splits || region[side] && len(region.without(move.Cell).walk(side)) < len(region)-1
			}
			got := facts{room: move.RegionSize, tail: move.TailReachable, splits: want.splits}
			if move.FoodDistance != nil {
				got.toFood = *move.FoodDistance
			}
			if got != want || strings.Contains(move.Description, "splits") && !want.splits {
				t.Fatalf("%v %s: got %+v, want %+v, on %+v", move.Action, move.Description, got, want, g.Board())
			}
			if other, ok := said[move.Description]; ok && other != want {
				t.Fatalf("both %+v and %+v read %q on %+v", other, want, move.Description, g.Board())
			}
			said[move.Description] = want
		}
	}
}

func TestOverlaysShowWhatIsSensed(t *testing.T) {
	g, sensor := pocketGame(t), new(Sensor)
	want := Overlay{Danger: []cell{{2, -1}}, Window: []cell{{2, -1}, {3, 0}, {1, 0}}, FoodSides: []snake.Direction{snake.Right}}
	if got := sensor.Overlay(Flags, g); !reflect.DeepEqual(got, want) {
		t.Errorf("flags: got %+v, want %+v", got, want)
	}
	// The window ends at the wall, and leaves out the head.
	if got := sensor.Overlay(Grid, g); len(got.Window) != 7*5-1 || got.Window[0] != (cell{-1, -1}) || !reflect.DeepEqual(got.Offsets, []cell{{5, 0}, {0, 3}}) {
		t.Errorf("grid: got %+v", got)
	}
	if rays := sensor.Overlay(Rays, g).Rays; len(rays) != 8 || !reflect.DeepEqual(rays[6], []cell{{1, 0}, {0, 0}, {-1, 0}}) {
		t.Errorf("rays: got %v", rays)
	}
	if regions := sensor.Overlay(Spatial, g).Regions; len(regions) != 2 || len(regions[0]) != 16 || !reflect.DeepEqual(regions[1], []cell{{0, 0}, {1, 0}}) {
		t.Errorf("spatial: got %v", regions)
	}
	if regions := sensor.Overlay(Spatial, snake.New(6, 6, 0)).Regions; len(regions) != 1 {
		t.Errorf("an open board has %d regions", len(regions))
	}
}
