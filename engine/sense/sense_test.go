package sense

import (
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/snakeq/snakeq/engine/snake"
)

func mustBoard(t testing.TB, b snake.Board) *snake.Game {
	t.Helper()
	g, err := snake.FromBoard(b, 0)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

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
	// Boards as other games hold them: a snake of one cell, and a tail that is repeated.
	for i, g := range games[:600] {
		b := g.Board()
		if i%2 == 0 {
			b.Snake, b.Heading, b.StepsSinceFood = b.Snake[:1], new(snake.Direction(random.IntN(4))), 0
		}
		b.Snake = append(b.Snake, slices.Repeat(b.Snake[len(b.Snake)-1:], min(i%3, b.Width*b.Height-len(b.Snake)))...)
		games = append(games, mustBoard(t, b))
	}
	// Each width packs its rows into words differently.
	for side := snake.MinSide; side <= snake.MaxSide; side++ {
		games = append(games, tangledGame(t, random, side, 4+random.IntN(20)), tangledGame(t, random, 4+random.IntN(20), side))
	}
	games = append(games, tangledGame(t, random, snake.MaxSide, snake.MaxSide))

	var sensor Sensor // shared, so that nothing may leak from one board to the next
	for observation, expected := range map[*Observation]func(naive) []float64{Flags: naive.flags, Rays: naive.rays, Spatial: naive.spatial, Grid: naive.grid} {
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
		if observation == Grid {
			varied[slices.Index(Grid.Values, "link_right.a-1_r0")] = true // the neck always points ahead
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
	g, sensor, state := tangledGame(t, rand.New(rand.NewPCG(1, 1)), 20, 20), new(Sensor), make([]float32, Grid.Width())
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

func TestTheManualExplainsEveryValue(t *testing.T) {
	manual, err := os.ReadFile("../../docs/sensors.md")
	if err != nil {
		t.Fatal(err)
	}
	names := slices.Concat(moveNames[:], boardNames[:])
	for _, name := range Grid.Values {
		group, _, _ := strings.Cut(name, ".")
		names = append(names, group)
	}
	for _, name := range slices.Compact(names) {
		if !strings.Contains(string(manual), "`"+name+"`") {
			t.Errorf("docs/sensors.md does not mention %s", name)
		}
	}
}
