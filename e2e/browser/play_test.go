//go:build browser

package browser

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestPlayWithArrowsAndWASD(t *testing.T) {
	_, p := start(t)
	p.open("/play")
	p.see(".verdict", "Your move")
	p.click("Move by move")
	// The path never crosses the body, however much the snake happens to eat.
	for _, turn := range []struct{ keys, want string }{
		{kb.ArrowUp, "head at 10,9 heading up"},
		{kb.ArrowLeft, "head at 9,9 heading left"},
		{kb.ArrowRight + "a", "head at 8,9 heading left"}, // reversing is ignored
		{"a" + kb.ArrowDown, "head at 7,10 heading down"},
		{"sa", "head at 6,11 heading left"},
		{"W", "head at 6,10 heading up"},
	} {
		p.press(turn.keys)
		p.seeDescribed("canvas", turn.want)
	}
	if moves := p.figure("Moves"); moves != 8 {
		t.Errorf("%d moves, want 8", moves)
	}
}

func TestTheSnakeKeepsGoingUntilItCrashes(t *testing.T) {
	_, p := start(t)
	p.open("/play?board=10x10")
	p.see(".verdict", "Your move")
	p.click("Fast")
	p.press("w")
	p.see(".verdict", "Hit the wall")
	p.seeDescribed("canvas", "head at 5,0 heading up")
	p.press(" ")
	p.see(".verdict", "Your move")
	p.seeDescribed("canvas", "head at 5,5 heading right")
}

func TestHintsAppearOnlyWhenAskedFor(t *testing.T) {
	_, p := start(t)
	p.open("/play?board=6x6")
	p.click("Move by move")
	p.see(".verdict", "Your move")
	p.press("dd")
	p.seeDescribed("canvas", "head at 5,3")
	p.seeCount(".move", 0)
	p.click("Show hints")
	p.seeCount(".move", 3)
	p.see(".move.fatal", "Go straight")
	p.see(".move.fatal", "would crash")
	p.press("h")
	p.seeCount(".move", 0)
}
