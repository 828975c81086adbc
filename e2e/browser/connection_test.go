//go:build browser

package browser

import (
	"bytes"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestTokenIsAskedForOnceAndSentEverywhere(t *testing.T) {
	const token = "correct-horse-battery-staple"
	server, p := start(t, "--token", token)
	server.Token = token
	id := train(server, `{"preset":"classic","max_games":20}`)
	sweep := createSweep(server, `{"base":{"preset":"classic","max_games":5},"seeds":[1]}`)
	p.tolerate("status of 401")

	p.open("/")
	p.fill("dialog input", "wrong"+kb.Enter)
	p.see("dialog", "did not accept")
	p.seeCount("dialog", 1)
	p.fill("dialog input", " Bearer "+token+" "+kb.Enter)
	p.seeFigure("Moves", 3)
	p.reload()
	p.seeFigure("Moves", 3)

	folder := t.TempDir()
	_, err := chromedp.CallBrowser(p.ctx, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{
		Behavior: "allow", DownloadPath: folder, BrowserContextID: chromedp.FromContext(p.ctx).BrowserContextID,
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, download := range []struct{ route, button, file, source string }{
		{"/runs/" + id, "Scores as CSV", id + "-scores.csv", "/runs/" + id + "/scores?format=csv"},
		{"/runs/" + id, "onnx", id + "@1.onnx", "/policies/" + id + "@1/weights?format=onnx"},
		{"/sweeps/" + sweep, "Ranking as CSV", sweep + "-ranking.csv", "/sweeps/" + sweep + "?format=csv"},
	} {
		p.open(download.route)
		p.see(".status", "completed")
		p.click(download.button)
		want := server.Must(http.MethodGet, download.source, "")
		p.until(download.file, func() bool {
			saved, _ := os.ReadFile(filepath.Join(folder, download.file))
			return bytes.Equal(saved, want)
		})
	}
	if requested := evaluate[string](p, `location.href + performance.getEntries().map(e => e.name)`); strings.Contains(requested, token) {
		t.Errorf("the token is in an address: %s", requested)
	}
}

// What Chromium logs while the server is away, and when it has forgotten a game.
var outageErrors = []string{"net::ERR_", "status of 404", "status of 503"}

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

func TestManyLiveRunsLeaveConnectionsFree(t *testing.T) {
	server, p := start(t, "--cores", "1")
	var ids []string
	for range 8 {
		ids = append(ids, createRun(server, endless).ID)
	}
	p.open("/compare?runs=" + strings.Join(ids, ","))
	p.seeCount(".badge.queued", 7)
	p.seeDescribed(".chart", "endless ends at")
	p.await(`(window.answered = false, fetch("healthz").then(reply => answered = reply.ok))`)
	p.await("answered")
}

func TestMissingThingsAreExplained(t *testing.T) {
	server, p := start(t)
	p.tolerate("status of 404")
	for _, route := range []string{"/nowhere", "/runs/run_gone", "/sweeps/sweep_gone", "/?policy=gone", "/compare?runs=run_gone"} {
		p.open(route)
		p.see("main [role=alert]", "Not found")
	}
	id := train(server, `{"preset":"classic","max_games":5}`)
	p.open("/?policy=" + id + "@99")
	p.see(".verdict", "99")

	p.open("/runs/" + id)
	p.see(".status", "completed")
	server.Must(http.MethodDelete, "/runs/"+id, "")
	p.see("main [role=alert]", "Not found")
}
