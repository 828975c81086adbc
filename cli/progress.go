package cli

import (
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/snakeq/snakeq/engine/runs"
)

const plainProgressInterval = 5 * time.Second

// progressBar redraws two lines on a terminal. Anywhere else it writes a plain line now and then.
type progressBar struct {
	drawn    bool
	nextLine time.Time
}

func (b *progressBar) draw(run runs.Run) {
	pace, scores := describePace(run), describeScores(run)
	width, _, terminal := terminalSize(os.Stderr)
	if !terminal {
		if time.Now().After(b.nextLine) {
			b.nextLine = time.Now().Add(plainProgressInterval)
			notef("%s, %s", pace, scores)
		}
		return
	}
	const cells = 24
	filled := min(cells, max(0, int(run.Progress*cells)))
	bar := strings.Repeat("█", filled) + strings.Repeat("░", cells-filled)
	fmt.Fprintf(os.Stderr, "%s%.*s%s\n%.*s%[4]s", b.rewind(), width-1, bar+" "+pace, clearLine, width-1, scores)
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

func describePace(run runs.Run) string {
	text := progress(run)
	if run.Status == runs.Queued {
		return text + ", waiting for a free core"
	}
	text += ", " + count(int64(run.StepsPerSecond)) + " steps/s"
	if run.SecondsLeft != nil {
		text += ", " + duration(*run.SecondsLeft) + " left"
	}
	return text
}

func describeScores(run runs.Run) string {
	text := fmt.Sprintf("%s games, training mean %.1f, ", count(run.Games), run.MeanScore)
	if run.LatestEvaluation == nil {
		return text + "no evaluation yet"
	}
	return text + "evaluation " + meanAndWins(run.LatestEvaluation)
}

// progress rounds down, so that only a finished run shows 100%.
func progress(run runs.Run) string { return fmt.Sprintf("%d%%", int(100*run.Progress)) }

func meanAndWins(checkpoint *runs.Checkpoint) string {
	if checkpoint == nil || checkpoint.Evaluation == nil {
		return "-"
	}
	e := checkpoint.Evaluation
	return fmt.Sprintf("%.1f, %s wins in %s games", e.MeanScore, percent(e.WinRate), count(int64(e.Games)))
}

func percent(share float64) string { return humanize.FtoaWithDigits(100*share, 1) + "%" }

func count(n int64) string { return humanize.Comma(n) }
