package cli

import (
	"fmt"
	"os"
	"strings"
	"time"
)

const plainProgressInterval = 5 * time.Second

// progressBar redraws two lines on a terminal. Anywhere else it writes a plain line now and then.
type progressBar struct {
	drawn    bool
	nextLine time.Time
}

func newProgressBar() *progressBar { return &progressBar{nextLine: time.Now().Add(time.Second)} }

// draw shows the share that is done, with a headline beside the bar and details below it.
func (b *progressBar) draw(share float64, headline, details string) {
	headline = percentDone(share) + ", " + headline
	width, _, terminal := terminalSize(os.Stderr)
	if !terminal {
		if time.Now().After(b.nextLine) {
			b.nextLine = time.Now().Add(plainProgressInterval)
			notef("%s, %s", headline, details)
		}
		return
	}
	const cells = 24
	filled := min(cells, max(0, int(share*cells)))
	bar := strings.Repeat("█", filled) + strings.Repeat("░", cells-filled)
	fmt.Fprintf(os.Stderr, "%s%.*s%s\n%.*s%[4]s", b.rewind(), width-1, bar+" "+printable(headline), clearLine, width-1, printable(details))
	b.drawn = true
}

func (b *progressBar) erase() {
	if b.drawn {
		fmt.Fprint(os.Stderr, b.rewind(), clearBelow)
	}
}

func (b *progressBar) rewind() string {
	if b.drawn {
		return "\r" + cursorUp
	}
	return ""
}
