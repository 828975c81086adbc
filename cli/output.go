package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/mitchellh/go-wordwrap"
	"golang.org/x/term"
)

// Terminal control sequences.
const (
	clearLine   = "\x1b[K"
	clearBelow  = "\x1b[J"
	cursorUp    = "\x1b[A"
	cursorHome  = "\x1b[H"
	enterScreen = "\x1b[?1049h\x1b[?25l" // the alternate screen, without a cursor
	leaveScreen = "\x1b[?25h\x1b[?1049l"
)

// show prints a result to standard output: its JSON under --json, otherwise the text.
func (a *app) show(result any, text string) error {
	if a.json {
		data, err := json.Marshal(result)
		if err != nil {
			return err
		}
		text = escapeControls(string(data), func(r rune) string { return fmt.Sprintf(`\u%04x`, r) }) + "\n"
	}
	_, err := os.Stdout.WriteString(text)
	return err
}

// notef prints a line that is not part of the result.
func notef(format string, args ...any) {
	fmt.Fprintln(os.Stderr, printable(fmt.Sprintf(format, args...)))
}

// printable spells out the characters with which a user's text could steer a terminal or forge a line.
func printable(text string) string {
	return escapeControls(text, func(r rune) string { return strings.Trim(strconv.QuoteRuneToASCII(r), "'") })
}

func escapeControls(text string, escape func(rune) string) string {
	var safe strings.Builder
	for _, r := range text {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			safe.WriteString(escape(r))
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

// table is text in aligned columns.
type table [][]any

func (t *table) add(cells ...any) { *t = append(*t, cells) }

func (t table) String() string {
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range t {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = printable(fmt.Sprint(cell))
		}
		fmt.Fprintln(columns, strings.Join(cells, "\t"))
	}
	_ = columns.Flush() // a strings.Builder cannot fail
	return text.String()
}

// terminalSize is false for a file, a pipe, or a terminal without control sequences.
func terminalSize(file *os.File) (width, height int, ok bool) {
	width, height, err := term.GetSize(int(file.Fd()))
	return width, height, err == nil && width > 1 && os.Getenv("TERM") != "dumb" && enableControlSequences(file)
}

// paragraph wraps prose for a narrow terminal.
func paragraph(text string) string { return wordwrap.WrapString(printable(text), 100) + "\n" }
