package cli

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/mitchellh/go-wordwrap"

	"github.com/snakeq/snakeq/engine/play"
	"github.com/snakeq/snakeq/engine/snake"
)

const (
	panelWidth       = 34
	descriptionLines = 4
)

// Text styles, as parameters of the terminal's SGR sequence.
const (
	plain  = "0"
	bold   = "1"
	faint  = "2"
	red    = "31"
	green  = "32"
	yellow = "1;33"
)

func styled(style, text string) string {
	if os.Getenv("NO_COLOR") != "" {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

// drawFrame lays the board, the thinking panel and a status line out in a terminal of that size.
func drawFrame(g play.View, status string, width, height int) []string {
	// Each cell is two characters wide; the border and the status line take the rest.
	columns := max(1, min(g.Board.Width, (width-panelWidth-4)/2))
	rows := max(1, min(g.Board.Height, height-3))
	board := drawBoard(g, columns, rows)
	panel := drawPanel(g, max(1, width-2*columns-5))

	lines := make([]string, max(0, min(height-1, max(len(board), len(panel)))))
	for i := range lines {
		lines[i] = strings.Repeat(" ", 2*columns+2)
		if i < len(board) {
			lines[i] = board[i]
		}
		if i < len(panel) {
			lines[i] += "  " + panel[i]
		}
	}
	return append(lines, styled(faint, fmt.Sprintf("%.*s", max(0, width-1), status)))
}

// drawBoard draws a window of the board. If that is not all of it, the window follows the head
// and its open sides are dashed.
func drawBoard(g play.View, columns, rows int) []string {
	board := g.Board
	cells := snakeGlyphs(board.Snake, g.Heading)
	if board.Food != nil {
		cells[*board.Food] = styled(red, "● ")
	}
	head := board.Snake[0]
	left := min(max(head[0]-columns/2, 0), board.Width-columns)
	top := min(max(head[1]-rows/2, 0), board.Height-rows)
	edge := func(isWall bool, wall, open string) string {
		if isWall {
			return wall
		}
		return open
	}

	lines := []string{"┌" + strings.Repeat(edge(top == 0, "──", "╴ "), columns) + "┐"}
	empty := styled(faint, "· ")
	for y := top; y < top+rows; y++ {
		var line strings.Builder
		for x := left; x < left+columns; x++ {
			line.WriteString(cmp.Or(cells[snake.Cell{x, y}], empty))
		}
		lines = append(lines, edge(left == 0, "│", "╎")+line.String()+edge(left+columns == board.Width, "│", "╎"))
	}
	return append(lines, "└"+strings.Repeat(edge(top+rows == board.Height, "──", "╴ "), columns)+"┘")
}

// snakeGlyphs draws the body as a line, so that its path shows even on a full board.
func snakeGlyphs(body []snake.Cell, heading snake.Direction) map[snake.Cell]string {
	const up, right, down, left = 1, 2, 4, 8
	sides := map[snake.Cell]int{{0, -1}: up, {1, 0}: right, {0, 1}: down, {-1, 0}: left}
	joints := []rune(" ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋") // indexed by the sides that are joined

	glyphs := make(map[snake.Cell]string, len(body)+1)
	for i, cell := range body {
		joined := 0
		for _, other := range body[max(i-1, 0):min(i+2, len(body))] {
			joined |= sides[snake.Cell{other[0] - cell[0], other[1] - cell[1]}]
		}
		gap := " "
		if joined&right != 0 {
			gap = "━"
		}
		glyphs[cell] = styled(green, string(joints[joined])+gap)
		if i == 0 {
			glyphs[cell] = styled(yellow, string([]rune("▲►▼◄")[heading])) + styled(green, gap)
		}
	}
	return glyphs
}

// drawPanel ranks the three moves by Q-value and marks the chosen one.
func drawPanel(g play.View, width int) (lines []string) {
	add := func(style, format string, args ...any) {
		lines = append(lines, styled(style, fmt.Sprintf("%.*s", width, printable(fmt.Sprintf(format, args...)))))
	}
	add(bold, "%s on %dx%d", labelled(g.Policy), g.Board.Width, g.Board.Height)
	add(plain, "score %d, move %s", g.Score, count(g.Steps))
	for _, m := range rankedMoves(g) {
		style, mark := plain, " "
		if m.Chosen {
			style, mark = yellow, ">"
		}
		add(plain, "")
		add(style, "%s %-8s %c%s", mark, m.Action, []rune("↑→↓←")[m.Direction], qValue("  Q %8.3f", m))
		// Every move gets the same number of lines, so that the panel holds still.
		words := strings.Split(wordwrap.WrapString(m.Description, uint(max(width-2, 1)))+strings.Repeat("\n", descriptionLines), "\n")
		for _, line := range words[:descriptionLines] {
			add(plain, "  %s", line)
		}
	}
	return lines
}
