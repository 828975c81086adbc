//go:build browser

package browser

import (
	"flag"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/snakeq/snakeq/e2e/harness"
)

var screenshot = flag.Int("screenshot", 0, "rewrite docs/dashboard.png once the agent has this score")

// TestScreenshot makes the README's picture:
//
//	go test -tags browser ./e2e/browser -run Screenshot -screenshot 200
func TestScreenshot(t *testing.T) {
	if *screenshot == 0 {
		t.Skip("needs -screenshot")
	}
	_, p := start(t)
	p.resize(1200, 940)
	p.prefer("dark")
	p.open("/")
	p.click("1,000")
	p.seeFigure("Score", *screenshot)
	p.pause()
	// A moment with a real choice in it says more than a corridor does.
	p.until("a choice of moves", func() bool {
		moves := p.figure("Moves")
		p.press(".")
		p.seeFigure("Moves", moves+1)
		return len(p.texts(".move.fatal")) == 1
	})
	p.await(`(scrollTo(0, 0), true)`)
	p.do(chromedp.MouseEvent("mouseMoved", 0, 0))
	p.screenshot(filepath.Join(harness.Root(), "docs", "dashboard.png"))
}
