//go:build browser

package browser

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/snakeq/snakeq/e2e/harness"
)

// What Chromium logs while the server is away, and when it has forgotten a game.
var outageErrors = []string{"net::ERR_", "status of 404", "status of 503"}

func TestWorksBehindAProxyAtASubPath(t *testing.T) {
	server := harness.Start(t)
	id := train(server, `{"preset":"classic","max_games":20}`)
	p := newPage(t, startProxy(t, server).URL)
	p.open("/")
	p.seeFigure("Moves", 3)
	p.open("/runs/" + id)
	p.seeDescribed(".chart", "ends at")
	p.click("Scores as CSV")
	p.downloaded(id + "-scores.csv")
	p.click("API reference")
	p.see("body", "/policy/act")
}

func TestALostReplyTurnsTheSnakeOnce(t *testing.T) {
	proxy, p := startBehindProxy(t)
	p.openPlay("pace=0")
	proxy.dropReplies.Store(1)
	p.press(kb.ArrowUp)
	p.seeDescribed("canvas", "head at 10,9 heading up")
	p.see(".verdict", "Paused")
	p.press(kb.ArrowRight)
	p.seeDescribed("canvas", "head at 11,9 heading right")
	p.until("the first step to have been sent twice", func() bool { return proxy.steps.Load() == 3 })
	if moves := p.figure("Moves"); moves != 2 {
		t.Errorf("%d moves, want 2", moves)
	}
}

func TestAnOutagePausesPlayAndForgetsItsKeys(t *testing.T) {
	proxy, p := startBehindProxy(t)
	p.open("/play?board=64x64&pace=4")
	p.see(".verdict", "Your move")
	proxy.down.Store(true)
	p.press(kb.ArrowUp)
	p.see("#offline", "Reconnecting")
	p.press(kb.ArrowLeft + kb.ArrowDown + " ")
	proxy.down.Store(false)
	p.seeDescribed("canvas", "head at 32,31 heading up")
	p.see(".verdict", "Paused")
	p.click("Continue")
	p.seeFigure("Moves", 3)
	if board := p.described("canvas"); !strings.Contains(board, "head at 32,") || !strings.Contains(board, "heading up") {
		t.Errorf("keys typed in the outage were played: %s", board)
	}
}

func TestAServerErrorDoesNotEndAGame(t *testing.T) {
	proxy, p := startBehindProxy(t)
	p.open("/")
	p.seeFigure("Moves", 3)
	proxy.failSteps.Store(1 << 30)
	p.see(".verdict", "Trying again")
	moves := p.figure("Moves")
	proxy.failSteps.Store(0)
	p.seeFigure("Moves", moves+5)
	p.seeCount(".verdict", 0)

	p.openPlay("pace=0")
	proxy.failSteps.Store(1 << 30)
	p.press(kb.ArrowUp)
	p.see(".verdict", "Trying again")
	proxy.failSteps.Store(0)
	p.seeDescribed("canvas", "head at 10,9 heading up")
	p.see(".verdict", "Paused")
}

func TestTheFirstMoveInAForgottenGameCounts(t *testing.T) {
	server, p := start(t)
	p.tolerate("status of 404")
	p.openPlay("pace=0")
	p.press(kb.ArrowUp)
	p.seeDescribed("canvas", "head at 10,9 heading up")
	server.Must(http.MethodDelete, p.gamePath(), "")
	p.press(kb.ArrowLeft)
	p.seeDescribed("canvas", "head at 9,9 heading left")
	if moves := p.figure("Moves"); moves != 2 {
		t.Errorf("%d moves, want 2", moves)
	}
}

func TestAGameGoesOnAfterARestart(t *testing.T) {
	server, p := start(t)
	p.tolerate(outageErrors...)
	p.open("/")
	p.seeFigure("Moves", 30)
	server.Kill()
	p.see("#offline", "Reconnecting")
	moves := p.figure("Moves")
	server.Restart()
	p.seeCount("#offline", 0)
	p.until("the game to go on", func() bool {
		now := p.figure("Moves")
		if now < moves {
			t.Fatalf("the game went back from move %d to %d", moves, now)
		}
		return now > moves+5
	})
}

func TestARunPageCatchesUpAfterARestart(t *testing.T) {
	server, p := start(t)
	p.tolerate(outageErrors...)
	p.open("/runs/" + createRun(server, endless).ID)
	p.seeFigure("Games", 1)
	server.Stop()
	p.see("#offline", "Reconnecting")
	games := p.figure("Games")
	p.click("Stop")
	p.see("#notices", "did not answer")
	server.Restart()
	p.seeCount("#offline", 0)
	p.seeFigure("Games", games+1)
	p.see(".status", "running")
}
