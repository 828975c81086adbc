package bots

import (
	"math"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/snake"
)

func playOut(bot *Bot, g *snake.Game) *snake.Game {
	for g.Outcome() == snake.Playing {
		g.Step(bot.Act(g))
	}
	return g
}

func gameAt(t *testing.T, board snake.Board) *snake.Game {
	t.Helper()
	g, err := snake.FromBoard(board, 0)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestNothingThatTrainsImportsABot(t *testing.T) {
	listed, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "../runs", "../sweeps", "../training", "../dqn", "../eval", "../policy").Output()
	if err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(string(listed), "/engine/snake\n") || strings.Contains(string(listed), "/engine/bots\n") {
		t.Errorf("training depends on:\n%s", listed)
	}
}

func TestFind(t *testing.T) {
	for _, bot := range All {
		if found, _ := Find(strings.ToUpper(bot.Name)); found != bot || !strings.HasPrefix(bot.Description, "Hand-written") {
			t.Errorf("%s is found as %v", bot.Name, found)
		}
	}
	if bot, err := Find("cycle"); bot != nil || err != nil {
		t.Errorf("a saved policy's name gives %v, %v", bot, err)
	}
	if _, err := Find("bot:astar"); fault.KindOf(err) != fault.NotFound || !strings.Contains(err.Error(), "bot:greedy") {
		t.Errorf("an unknown bot gives %v", err)
	}
}

func TestCycleBotsFillEveryBoardThatHasACycle(t *testing.T) {
	for width := snake.MinSide; width <= 11; width++ {
		for height := snake.MinSide; height <= 11; height++ {
			for _, bot := range []*Bot{cycle, shortcut} {
				err := bot.Check(snake.New(width, height, 0))
				if (err != nil) != (width*height%2 == 1) {
					t.Fatalf("%s on %dx%d: %v", bot.Name, width, height, err)
				}
				for seed := uint64(0); err == nil && seed < 10; seed++ {
					if g := playOut(bot, snake.New(width, height, seed)); g.Outcome() != snake.Won {
						t.Fatalf("%s on %dx%d with seed %d: %v at %d", bot.Name, width, height, seed, g.Outcome(), g.Score())
					}
				}
			}
		}
	}
}

// One lap of a large board is longer than a short snake may go without food.
func TestCycleBotsDoNotStallOnLargeBoards(t *testing.T) {
	for _, size := range [][2]int{{20, 20}, {64, 64}, {4, 64}, {63, 20}} {
		for seed := range uint64(2) {
			for _, bot := range []*Bot{cycle, shortcut} {
				g := snake.New(size[0], size[1], seed)
				for g.Outcome() == snake.Playing && snake.Patience*(g.Length()-5) < 2*g.Grid().Area() {
					g.Step(bot.Act(g))
				}
				if g.Outcome() != snake.Playing {
					t.Errorf("%s on %v with seed %d: %v at %d", bot.Name, size, seed, g.Outcome(), g.Score())
				}
			}
		}
	}
}

func TestShortcutsSaveMostOfTheMoves(t *testing.T) {
	var slow, quick int
	for seed := range uint64(4) {
		slow += playOut(cycle, snake.New(20, 20, seed)).Steps()
		quick += playOut(shortcut, snake.New(20, 20, seed)).Steps()
	}
	// On a fixed cycle the food lies, on average, half the free cells ahead: 39,700 moves in all.
	if slow < 4*37_000 || slow > 4*42_000 || quick > 4*13_000 {
		t.Errorf("four games took %d moves on the cycle and %d with shortcuts", slow, quick)
	}
}

// Random walks reach positions that the bots themselves never would.
func TestCycleBotsWinFromAnyPositionThatTheyAccept(t *testing.T) {
	draw := rand.New(rand.NewPCG(1, 2))
	var accepted, refused int
	for seed := range uint64(1500) {
		g := snake.New(4+2*draw.IntN(2), 4+draw.IntN(4), seed)
		for moves := draw.IntN(150); moves > 0 && g.Outcome() == snake.Playing; moves-- {
			action := greedy.Act(g)
			if cycle.Check(g) == nil && draw.IntN(30) > 0 {
				p := positionOf(g)
				if action = p.move(draw.IntN(2) == 0 && p.gate(g.Head(), 0) != shut); draw.IntN(4) > 0 {
					action = shortcut.Act(g)
				}
			}
			g.Step(action)
		}
		if g.Outcome() != snake.Playing {
			continue
		}
		if err := cycle.Check(g); err != nil {
			refused++
			continue
		}
		accepted++
		for _, bot := range []*Bot{cycle, shortcut} {
			if ended := playOut(bot, gameAt(t, g.Board())); ended.Outcome() != snake.Won {
				t.Fatalf("%s: %v from %+v", bot.Name, ended.Outcome(), g.Board())
			}
		}
	}
	if accepted < 50 || refused < 50 {
		t.Errorf("%d positions were accepted and %d refused", accepted, refused)
	}
}

func TestCycleBotsTakeOverTinyAndGrowingSnakes(t *testing.T) {
	for d := snake.Up; d <= snake.Left; d++ {
		for _, body := range [][]snake.Cell{{{0, 0}}, {{1, 2}}, {{2, 2}, {2, 2}, {2, 2}, {2, 2}}} {
			g := gameAt(t, snake.Board{Width: 6, Height: 5, Snake: body, Food: &snake.Cell{3, 3}, Heading: &d})
			if err := shortcut.Check(g); err != nil || playOut(shortcut, g).Outcome() != snake.Won {
				t.Errorf("%v heading %v: %v, %v", body, d, err, g.Outcome())
			}
		}
	}
}

func TestAMoveDependsOnTheBoardAlone(t *testing.T) {
	for _, bot := range All {
		for seed := range uint64(5) {
			for g := snake.New(6, 7, seed); g.Outcome() == snake.Playing; g.Step(bot.Act(g)) {
				if copied := gameAt(t, g.Board()); bot.Check(copied) != nil || bot.Act(copied) != bot.Act(g) {
					t.Fatalf("%s differs on a copy of %+v", bot.Name, g.Board())
				}
			}
		}
	}
}

func TestRandomIsUniform(t *testing.T) {
	var counts [snake.Actions]float64
	var all float64
	for seed := range uint64(300) {
		for g := snake.New(40, 40, seed); g.Outcome() == snake.Playing; g.Step(random.Act(g)) {
			counts[random.Act(g)]++
			all++
		}
	}
	if slices.ContainsFunc(counts[:], func(n float64) bool { return math.Abs(n/all-1.0/3) > 0.02 }) {
		t.Errorf("the moves were %v", counts)
	}
}

func TestGreedyGoesRoundItsBody(t *testing.T) {
	// The food is nearer to the right as the crow flies, but the body shuts that side off.
	body := []snake.Cell{{2, 1}, {2, 2}, {3, 2}, {4, 2}, {5, 2}, {5, 3}}
	g := gameAt(t, snake.Board{Width: 6, Height: 6, Snake: body, Food: &snake.Cell{3, 3}})
	if got := greedy.Act(g); got != snake.TurnLeft {
		t.Errorf("got %v", got)
	}
}

func TestFourWeightsWinMostGames(t *testing.T) {
	wins := 0
	for seed := range uint64(40) {
		if playOut(lanes, snake.New(10, 10, seed)).Outcome() == snake.Won {
			wins++
		}
	}
	if wins < 30 {
		t.Errorf("%d wins of 40", wins)
	}
}
