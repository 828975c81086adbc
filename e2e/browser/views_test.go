//go:build browser

package browser

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/snakeq/snakeq/e2e/harness"
)

// These tests change a view, load its address afresh, and expect the same view.

func (p *page) followOwnLink() {
	p.t.Helper()
	address := evaluate[string](p, "location.href")
	p.must(p.tab.navigate("about:blank"))
	p.must(p.tab.navigate(address))
}

func (p *page) ticked() string {
	p.t.Helper()
	return evaluate[string](p, `[...document.querySelectorAll("input:checked")].map(e => e.ariaLabel ?? e.labels[0].innerText).join("; ")`)
}

func (p *page) seeTicked(want string) {
	p.t.Helper()
	p.until("ticks on "+want, func() bool { return p.ticked() == want })
}

func TestWatchKeepsItsGame(t *testing.T) {
	inBothBrowsers(t, func(t *testing.T, _ *harness.Server, p *page) {
		p.open("/?board=14x14")
		p.click("200")
		p.click("Show what it senses")
		p.seeFigure("Score", 5)
		moves := p.pause()
		board, ticked := p.described("canvas"), p.ticked()
		p.followOwnLink()
		p.seeDescribed("canvas", board)
		p.seeTicked(ticked)
		if now := p.figure("Moves"); now != moves {
			t.Errorf("the link leads to move %d, want %d", now, moves)
		}

		p.press(",")
		p.until("the move before", func() bool { return p.figure("Moves") == moves-1 })
		p.press(".")
		p.seeDescribed("canvas", board)

		p.click("3")
		p.click("Continue")
		p.await(script("history.state.move > %s", moves))
		p.reload()
		p.seeFigure("Moves", 0)
		if now := p.figure("Moves"); now <= moves {
			t.Errorf("a reload went back to move %d from beyond %d", now, moves)
		}
	})
}

func TestCompareKeepsItsAxisMeasureAndZoom(t *testing.T) {
	server, p := start(t)
	p.open("/compare?runs=" + train(server, `{"preset":"classic","width":8,"height":8,"max_games":120}`))
	p.click("Games")
	p.click("Win rate")
	p.click("Epsilon")
	x, y := p.chartCorner()
	p.do(chromedp.DragAndDropXY(x+100, y+50, x+300, y+50))
	p.see("main", "Zoom out")
	charts, drawing := p.described(".chart"), p.pixels(".chart canvas")
	p.followOwnLink()
	p.seeDescribed(".chart", charts)
	p.until("the same drawing", func() bool { return p.pixels(".chart canvas") == drawing })
}

func TestASweepKeepsItsTicksAndColours(t *testing.T) {
	server, p := start(t)
	p.open("/sweeps/" + trainSweep(server, `{"base":{`+brief+`},"grid":{"gamma":[0.5,0.7,0.9]},"seeds":[1]}`))
	p.click("Draw gamma=0.5")
	p.seeCount(".legend .key", 2)
	keys := func() []string {
		return evaluate[[]string](p, `[...document.querySelectorAll(".legend .key")].map(e => e.innerText + e.style.cssText)`)
	}
	before, ticked := keys(), p.ticked()
	p.followOwnLink()
	p.seeTicked(ticked)
	if after := keys(); !slices.Equal(after, before) {
		t.Errorf("the legend is %q, was %q", after, before)
	}
}

func TestFormsSurviveBackAndReload(t *testing.T) {
	inBothBrowsers(t, func(t *testing.T, _ *harness.Server, p *page) {
		p.open("/sweeps/new")
		p.click("classic")
		p.fill("[name=name]", "a & b")
		p.fill("[name=width]", "9")
		p.choose(".varied select", "hidden")
		p.fill(`[name="grid.hidden"]`, "8, [8, 8]")
		p.see(".outlook", "6 runs")
		for _, leave := range []func(){p.reload, func() { p.click("Runs"); p.see("h1", "Runs"); p.await("(history.back(), true)") }} {
			leave()
			p.see(".combinations", "hidden=[8, 8]")
			if got := p.typed(); got != "preset=classic grid.hidden=8, [8, 8] name=a & b seeds=1, 2, 3 width=9" {
				t.Errorf("the form holds %s", got)
			}
		}
		p.fill("[name=width]", kb.Backspace)
		p.reload()
		p.see(".outlook", "6 runs")
		if got := p.typed(); strings.Contains(got, "width") {
			t.Errorf("an emptied field came back: %s", got)
		}
	})
}
