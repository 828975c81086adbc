//go:build browser

package browser

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/snakeq/snakeq/e2e/harness"
)

// openPlay waits for a new game on 20x20, whose head is at 10,10 and faces right.
func (p *page) openPlay(choices string) {
	p.t.Helper()
	p.open("/play?board=20x20&" + choices)
	p.see(".verdict", "Your move")
}

func TestPlayWithArrowsAndWASD(t *testing.T) { inBothBrowsers(t, playWithArrowsAndWASD) }

func playWithArrowsAndWASD(t *testing.T, _ *harness.Server, p *page) {
	p.openPlay("")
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

func TestNoKeyOutlastsAPause(t *testing.T) {
	_, p := start(t)
	p.openPlay("pace=4")
	// In one task, so that no move can come between the keys.
	p.await(`["ArrowRight", "ArrowUp", " "].map(key => dispatchEvent(new KeyboardEvent("keydown", {key})))`)
	p.click("Move by move")
	p.press(kb.ArrowDown)
	p.seeDescribed("canvas", "head at 10,11 heading down")
	p.press(kb.ArrowLeft)
	p.seeDescribed("canvas", "head at 9,11 heading left")
}

func TestChangingTheHintsKeepsTheGame(t *testing.T) {
	_, p := start(t)
	p.openPlay("pace=0&hints=true")
	p.press(kb.ArrowUp)
	p.seeDescribed("canvas", "head at 10,9")
	for _, hints := range []struct {
		policy  string
		qValues int
	}{{"bot:greedy", 0}, {"classic", 3}} {
		p.choose("[name=policy]", hints.policy)
		p.seeCount(".move .q", hints.qValues)
		p.seeCount(".move", 3)
		p.seeDescribed("canvas", "20×20 board, head at 10,9")
	}
	p.press(kb.ArrowLeft)
	p.seeFigure("Moves", 2)
}

func TestClickedControlsGiveTheKeysBack(t *testing.T) {
	inBothBrowsers(t, func(t *testing.T, _ *harness.Server, p *page) {
		p.openPlay("pace=0")
		theme := evaluate[string](p, `document.querySelector("#theme").ariaLabel`)
		p.click(theme)
		p.press(" ")
		p.see(".transport", "Pause")
		p.click("Board") // its label focuses the list and leaves it closed
		p.press(kb.ArrowUp)
		p.seeDescribed("canvas", "20×20 board, head at 10,9")
		if p.described("#theme") == theme {
			t.Error("Space flipped the theme back")
		}
	})
}

func TestAControlReachedWithTabKeepsItsKeys(t *testing.T) {
	_, p := start(t)
	p.openPlay("pace=0")
	p.click("Hints from")
	p.press(kb.Tab + kb.ArrowUp)
	p.seeDescribed("canvas", "14×14")
}

func TestYouCanSteerOffTheCycleOfTheBotThatGivesHints(t *testing.T) {
	_, p := start(t)
	p.openPlay("pace=0&hints=true&policy=bot:cycle")
	p.press(kb.ArrowUp + kb.ArrowUp + kb.ArrowLeft + kb.ArrowLeft + kb.ArrowUp + kb.ArrowLeft + kb.ArrowLeft + kb.ArrowDown)
	p.seeDescribed("canvas", "head at 6,8 heading down")
	p.see(".thinking", "bot:cycle has no move in this position")
}
