package sense

import (
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/snakeq/snakeq/engine/snake"
)

// tangledGame lays a random snake, from two cells to nearly the whole board,
// and plays a few moves. When the growing end is stuck, it joins a neighbouring
// segment and reverses the loop, which frees another end.
func tangledGame(t *testing.T, random *rand.Rand, width, height int) *snake.Game {
	t.Helper()
	randomCell := func() cell { return cell{random.IntN(width), random.IntN(height)} }
	body := []cell{randomCell()}
	length := 2 + random.IntN(width*height-2)
	for tries := 0; len(body) < 2 || len(body) < length && tries < 20*length; tries++ {
		next := sides(body[len(body)-1])[random.IntN(4)]
		if i := slices.Index(body, next); i >= 0 {
			slices.Reverse(body[i+1:])
		} else if next[0] >= 0 && next[1] >= 0 && next[0] < width && next[1] < height {
			body = append(body, next)
		}
	}
	food := randomCell()
	for slices.Contains(body, food) {
		food = randomCell()
	}
	g, err := snake.FromBoard(snake.Board{Width: width, Height: height, Snake: body, Food: &food, StepsSinceFood: random.IntN(150)}, random.Uint64())
	if err != nil {
		t.Fatal(err)
	}
	for range random.IntN(12) {
		if a := snake.Action(random.IntN(snake.Actions)); g.IsFree(g.Next(a)) && g.Length() < width*height-1 {
			g.Step(a)
		}
	}
	return g
}

func TestSensorsMatchTheNaiveVersions(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	var games []*snake.Game
	for range 2500 {
		games = append(games, tangledGame(t, random, 4+random.IntN(7), 4+random.IntN(7)))
	}
	// Each width packs its rows into words differently.
	for side := snake.MinSide; side <= snake.MaxSide; side++ {
		games = append(games, tangledGame(t, random, side, 4+random.IntN(20)), tangledGame(t, random, 4+random.IntN(20), side))
	}
	games = append(games, tangledGame(t, random, snake.MaxSide, snake.MaxSide))

	var sensor Sensor // shared, so that nothing may leak from one board to the next
	for observation, expected := range map[*Observation]func(naive) []float64{Flags: naive.flags, Rays: naive.rays, Spatial: naive.spatial} {
		got, varied := make([]float32, observation.Width()), make([]bool, observation.Width())
		first := expected(newNaive(games[0].Board()))
		for _, g := range games {
			sensor.Observe(observation, g, got)
			for i, want := range expected(newNaive(g.Board())) {
				if math.Abs(float64(got[i])-want) > 1e-6 || math.Abs(want) > 1 {
					t.Fatalf("%s %s is %v, want %v within [-1, 1], on %+v with food %v", observation.Name, observation.Values[i], got[i], want, g.Board(), *g.Board().Food)
				}
				varied[i] = varied[i] || want != first[i]
			}
		}
		if i := slices.Index(varied, false); i >= 0 {
			t.Errorf("%s %s never varied, so it was not tested", observation.Name, observation.Values[i])
		}
	}
}

func TestAFullBoardStaysWithinRange(t *testing.T) {
	g, err := snake.FromBoard(snake.Board{Width: 4, Height: 4, Food: &cell{0, 0}, Snake: []cell{
		{1, 0}, {2, 0}, {3, 0}, {3, 1}, {2, 1}, {1, 1}, {0, 1}, {0, 2}, {1, 2}, {2, 2}, {3, 2}, {3, 3}, {2, 3}, {1, 3}, {0, 3},
	}}, 0)
	if err != nil {
		t.Fatal(err)
	}
	g.Step(snake.Straight)
	for _, o := range All {
		state := make([]float32, o.Width())
		new(Sensor).Observe(o, g, state)
		for i, value := range state {
			if !(value >= -1 && value <= 1) {
				t.Errorf("%s %s is %v", o.Name, o.Values[i], value)
			}
		}
	}
}

func TestObservingAllocatesNothing(t *testing.T) {
	g, sensor, state := tangledGame(t, rand.New(rand.NewPCG(1, 1)), 20, 20), new(Sensor), make([]float32, Spatial.Width())
	for _, o := range All {
		if n := testing.AllocsPerRun(10, func() { sensor.Observe(o, g, state) }); n != 0 {
			t.Errorf("%s allocates %v times", o.Name, n)
		}
	}
}

func TestANameOrAWidthIdentifiesAnObservation(t *testing.T) {
	for _, o := range All {
		byName, _ := ByName(strings.ToUpper(o.Name))
		if byWidth, _ := ByWidth(o.Width()); byName != o || byWidth != o {
			t.Errorf("%s is not found by its name and width", o.Name)
		}
	}
}

func TestTheManualExplainsEverySpatialValue(t *testing.T) {
	manual, err := os.ReadFile("../../docs/learning.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range slices.Concat(wayNames[:], boardNames[:]) {
		if !strings.Contains(string(manual), "`"+name+"`") {
			t.Errorf("docs/learning.md does not mention %s", name)
		}
	}
}

// pocketGame faces the top wall, with a pocket of two cells on its left and the food on its right.
func pocketGame(t *testing.T) *snake.Game {
	t.Helper()
	g, err := snake.FromBoard(snake.Board{Width: 6, Height: 4, Food: &cell{5, 0}, Snake: []cell{{2, 0}, {2, 1}, {1, 1}, {0, 1}, {0, 2}, {0, 3}}}, 0)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestMovesAreDescribedFromTheBoard(t *testing.T) {
	want := [snake.Actions]Move{
		{Action: snake.Straight, Direction: snake.Up, Cell: cell{2, -1}, Fatal: true, Description: "would crash into the wall"},
		{Action: snake.TurnRight, Direction: snake.Right, Cell: cell{3, 0}, NearerFood: true, RegionSize: 16, Description: "moves toward the food"},
		{Action: snake.TurnLeft, Direction: snake.Left, Cell: cell{1, 0}, RegionSize: 2, Description: "moves away from the food and enters a pocket of 2 cells"},
	}
	if got := new(Sensor).Describe(pocketGame(t)); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestOverlaysShowWhatIsSensed(t *testing.T) {
	g, sensor := pocketGame(t), new(Sensor)
	if got, want := sensor.Overlay(Flags, g), (Overlay{Danger: []cell{{2, -1}}}); !reflect.DeepEqual(got, want) {
		t.Errorf("flags: got %+v, want %+v", got, want)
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
