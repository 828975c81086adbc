package cli

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/spf13/pflag"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/play"
	"github.com/snakeq/snakeq/engine/runs"
	"github.com/snakeq/snakeq/engine/snake"
)

func TestSettingsAsPeopleTypeThem(t *testing.T) {
	for arg, want := range map[string]string{
		"--seed=0":                      `{"seed":0}`,
		"--seed=010":                    `{"seed":10}`,
		"--seed=9007199254740993":       `{"seed":9007199254740993}`,
		"--max-steps=1_000_000":         `{"max_steps":1000000}`,
		"--max-steps=1e6":               `{"max_steps":1000000}`,
		"--max-steps=1,000,000":         `{"max_steps":1000000}`,
		"--max-steps=2M":                `{"max_steps":2000000}`,
		"--max-steps=1.1k":              `{"max_steps":1100}`,
		"--learning-rate=3E-4":          `{"learning_rate":0.0003}`,
		"--reward-move=-.5":             `{"reward_move":-0.5}`,
		"--blind-to=same_lane, blocked": `{"blind_to":["same_lane","blocked"]}`,
		`--blind-to=["same_lane"]`:      `{"blind_to":["same_lane"]}`,
		"--gamma=1,000":                 "",
		"--max-steps=0x10":              "",
		"--max-steps=2MB":               "",
		"--max-steps=1e999":             "",
		"--gamma=.9":                    `{"gamma":0.9}`,
		"--hidden=64,32":                `{"hidden":[64,32]}`,
		"--hidden=[64, 32]":             `{"hidden":[64,32]}`,
		"--hidden=":                     `{"hidden":[]}`,
		"--undo-fatal":                  `{"undo_fatal":true}`,
		"--undo-fatal=false":            `{"undo_fatal":false}`,
		"--gamma=0,9":                   "",
		"--gamma=NaN":                   "",
		"--hidden=64,wide":              "",
	} {
		body, flags := object{}, pflag.NewFlagSet("test", pflag.ContinueOnError)
		addFields(flags, body, config.Settings()...)
		var got []byte
		if flags.Parse([]string{arg}) == nil {
			got, _ = json.Marshal(body)
		}
		if string(got) != want {
			t.Errorf("%s gave %s, want %s", arg, got, want)
		}
	}
}

func TestEveryIntegerFlagIsDecimal(t *testing.T) {
	checked := 0
	for _, command := range new(app).rootCommand().Commands() {
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			if _, isField := flag.Value.(field); !isField && strings.Contains(flag.Value.Type(), "int") {
				if checked++; flag.Value.Set("010") != nil || flag.Value.String() != "10" {
					t.Errorf("%s --%s reads 010 as %s", command.Name(), flag.Name, flag.Value)
				}
			}
		})
	}
	if checked == 0 {
		t.Error("found no integer flag")
	}
}

func TestGridsAndSeedsAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]string{
		"gamma=.9, 0.99":             `{"gamma":[0.9,0.99]}`,
		"replay-size=1k,1e5":         `{"replay_size":[1000,100000]}`,
		"double_dqn=false,true":      `{"double_dqn":[false,true]}`,
		"preset=classic,rays":        `{"preset":["classic","rays"]}`,
		"hidden=[64],[64, 64],32":    `{"hidden":[[64],[64,64],[32]]}`,
		"blind-to=[],[same_lane,up]": `{"blind_to":[[],["same_lane","up"]]}`,
		"gamma":                      "",
		"max-steps=10,000,20,000":    "",
		"gamma=high":                 "",
		"hidden=[64,64":              "",
	} {
		grid := map[string][]any{}
		var got []byte
		if addToGrid(grid, text) == nil {
			got, _ = json.Marshal(grid)
		}
		if string(got) != want {
			t.Errorf("%s gave %s, want %s", text, got, want)
		}
	}
	for text, want := range map[string][]uint64{
		"1-3": {1, 2, 3}, "7, 010,1-2": {7, 10, 1, 2}, "5-5": {5}, "5": nil, "3-1": nil, "-1": nil, "": nil, "1-999999999999": nil,
	} {
		if got, err := readSeeds(text); !slices.Equal(got, want) || (err == nil) != (want != nil) {
			t.Errorf("seeds %q gave %v, %v", text, got, err)
		}
	}
}

func TestPercentagesClaimNoneAndAllOnlyWhenExact(t *testing.T) {
	for share, want := range map[float64][2]string{
		0: {"0%", "0%"}, 0.0001: {"0.1%", "1%"}, 0.29: {"29%", "29%"}, 2.0 / 3: {"66.7%", "67%"}, 0.9999: {"99.9%", "99%"}, 1: {"100%", "100%"},
	} {
		if got := [2]string{percent(share), percentDone(share)}; got != want {
			t.Errorf("%v gave %v, want %v", share, got, want)
		}
	}
}

func TestTheClosingEvaluationKeepsInProportion(t *testing.T) {
	for _, c := range []struct{ runSteps, movesPerGame, want int64 }{
		{200_000, 800, 200}, {40_000_000, 12_000, 200}, {200_000, 20_000, 50}, {80_000_000, 200_000, 80}, {80_000_000, 2_000_000, 16},
	} {
		if got := closingGames(c.runSteps, c.movesPerGame); int64(got) != c.want {
			t.Errorf("%+v: got %d games", c, got)
		}
	}
}

func TestTheBarSaysWhenARunIsEvaluating(t *testing.T) {
	run := runJob{runs.Run{Status: runs.Running, Progress: 1, SecondsLeft: new(0.0), EvaluationProgress: new(0.4)}}
	if got := run.activity(); got != "evaluating a checkpoint (40%)" {
		t.Errorf("got %q", got)
	}
}

func TestTheListSaysWhereARunIs(t *testing.T) {
	for want, run := range map[string]runs.Run{
		"queued":                       {Status: runs.Queued, WaitingFor: new(runs.ForCore)},
		"queued, waiting for a worker": {Status: runs.Queued, WaitingFor: new(runs.ForWorker)},
		"running":                      {Status: runs.Running},
		"running on lab-2":             {Status: runs.Running, Worker: new("lab-2")},
	} {
		if got := statusAndPlace(run); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestPrintable(t *testing.T) {
	got := printable("naïve 蛇\x1b[2J\n\t\u009b\u202e\x9b")
	if want := `naïve 蛇\x1b[2J\n\t\u009b\u202e` + "\ufffd"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBoardDrawing(t *testing.T) {
	t.Setenv("NO_COLOR", "1")
	g := play.View{Heading: snake.Up, Board: snake.Board{
		Width: 4, Height: 4, Snake: []snake.Cell{{2, 1}, {2, 2}, {1, 2}, {0, 2}}, Food: &snake.Cell{3, 0},
	}}
	want := `┌────────┐
│· · · ● │
│· · ▲ · │
│╺━━━┛ · │
│· · · · │
└────────┘`
	if got := strings.Join(drawBoard(g, 4, 4), "\n"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestFrameFitsTheTerminalAndShowsTheHead(t *testing.T) {
	styles := regexp.MustCompile("\x1b\\[[0-9;]*m")
	for _, side := range []int{4, 20, 64} {
		g := play.View{Policy: strings.Repeat("long", 30), Heading: snake.Right, Board: snake.New(side, side, 1).Board()}
		g.Next = &play.Decision{Moves: make([]play.Move, 3)}
		g.Next.Moves[0].Description = "moves away from the food and enters a pocket of 100 cells that leads to the tail"
		for _, size := range [][2]int{{20, 5}, {40, 12}, {80, 24}, {200, 70}} {
			lines := drawFrame(g, statusLine(g, 10, false), size[0], size[1])
			if len(lines) > size[1] || !strings.Contains(strings.Join(lines, ""), "►") {
				t.Errorf("board %d in %v:\n%s", side, size, strings.Join(lines, "\n"))
			}
			for _, line := range lines {
				if utf8.RuneCountInString(styles.ReplaceAllString(line, "")) >= size[0] {
					t.Errorf("board %d in %v: too wide: %s", side, size, line)
				}
			}
		}
	}
}
