package cli

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/spf13/pflag"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/play"
	"github.com/snakeq/snakeq/engine/snake"
)

func TestSettingsAsPeopleTypeThem(t *testing.T) {
	for arg, want := range map[string]string{
		"--seed=0":                `{"seed":0}`,
		"--seed=010":              `{"seed":10}`,
		"--seed=9007199254740993": `{"seed":9007199254740993}`,
		"--max-steps=1_000_000":   `{"max_steps":1000000}`,
		"--max-steps=1e6":         `{"max_steps":1e+06}`,
		"--gamma=.9":              `{"gamma":0.9}`,
		"--hidden=64,32":          `{"hidden":[64,32]}`,
		"--hidden=[64, 32]":       `{"hidden":[64,32]}`,
		"--hidden=":               `{"hidden":[]}`,
		"--undo-fatal":            `{"undo_fatal":true}`,
		"--undo-fatal=false":      `{"undo_fatal":false}`,
		"--gamma=0,9":             "",
		"--gamma=NaN":             "",
		"--hidden=64,wide":        "",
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
