//go:build browser

package browser

import (
	"bytes"
	"net/http"
	"strings"
	"testing"

	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestTokenIsAskedForOnceAndSentEverywhere(t *testing.T) {
	const token = "correct-hörse-电池-staple"
	server, p := start(t, "--token", token)
	server.Token = token
	id := train(server, `{"preset":"classic","max_games":20}`)
	sweep := trainSweep(server, `{"base":{"preset":"classic","max_games":5},"seeds":[1]}`)
	p.tolerate("status of 401")

	p.open("/")
	p.fill("dialog input", "wrong"+kb.Enter)
	p.see("dialog", "did not accept")
	p.seeCount("dialog", 1)
	p.fill("dialog input", " Bearer "+token+" "+kb.Enter)
	p.seeFigure("Moves", 3)
	p.reload()
	p.seeFigure("Moves", 3)

	for _, download := range []struct{ route, button, file, source string }{
		{"/runs/" + id, "Scores as CSV", id + "-scores.csv", "/runs/" + id + "/scores?format=csv"},
		{"/runs/" + id, "Diagnostics as CSV", id + "-diagnostics.csv", "/runs/" + id + "/diagnostics?format=csv"},
		{"/sweeps/" + sweep, "Ranking as CSV", sweep + "-ranking.csv", "/sweeps/" + sweep + "?format=csv"},
	} {
		p.open(download.route)
		p.see(".status", "completed")
		p.click(download.button)
		if !bytes.Equal(p.downloaded(download.file), server.Must(http.MethodGet, download.source, "")) {
			t.Errorf("%s is not %s", download.file, download.source)
		}
	}
	if requested := evaluate[string](p, `location.href + performance.getEntries().map(e => e.name)`); strings.Contains(requested, "staple") {
		t.Errorf("the token is in an address: %s", requested)
	}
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
	for _, route := range []string{"/nowhere", "/runs/run_gone", "/sweeps/sweep_gone", "/?policy=gone", "/compare?runs=run_gone", "/compare?runs=..", "/?policy=@3"} {
		p.open(route)
		p.see("main [role=alert]", "Not found")
	}
	p.open("/?policy=&board=&seed=x&move=-1&speed=0")
	p.seeFigure("Moves", 1)
	id := train(server, `{"preset":"classic","max_games":5}`)
	p.open("/?policy=" + id + "@99")
	p.see(".verdict", "99")

	p.open("/runs/" + id)
	p.see(".status", "completed")
	server.Must(http.MethodDelete, "/runs/"+id, "")
	p.see("main [role=alert]", "Not found")
}

func TestWorksWithSiteStorageBlocked(t *testing.T) {
	const token = "correct-horse-battery-staple"
	_, p := start(t, "--token", token)
	p.tolerate("status of 401")
	_, err := chromedp.Call(p.devTools(), cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{
		Source: `for (const area of ["localStorage", "sessionStorage"])
			Object.defineProperty(window, area, {get() { throw new DOMException("Access is denied", "SecurityError") }})`,
	})
	p.must(err)
	p.open("/")
	p.fill("dialog input", token+kb.Enter)
	p.seeFigure("Moves", 3)
	if p.holds(`(() => { try { return localStorage } catch { return false } })()`) {
		t.Fatal("storage is not blocked")
	}
	p.click("Use the dark theme")
	p.await(`document.documentElement.dataset.theme === "dark"`)
}
