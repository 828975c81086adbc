//go:build browser

package browser

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/snakeq/snakeq/e2e/harness"
)

func createSweep(server *harness.Server, body string) string {
	return harness.Call[struct{ ID string }](server, http.MethodPost, "/sweeps", body).ID
}

func TestSweepFromFormToRanking(t *testing.T) {
	server, p := start(t)
	p.tolerate("status of 422")
	p.open("/sweeps")
	p.see("main", "No sweeps yet")
	p.click("New sweep")
	p.click("classic")
	p.fill("[name=max_games]", "30")
	p.fill("[name=seeds]", "7 8")
	p.fill(`[name="grid.gamma"]`, "0,5 0,9"+kb.Enter)
	p.seeRefusal("grid.gamma", "decimal point")
	p.fill(`[name="grid.gamma"]`, "0.5, 2"+kb.Enter)
	p.seeRefusal("grid.gamma", "gamma")
	p.fill(`[name="grid.gamma"]`, "0.5, 0.9")
	p.click("Vary another setting")
	p.choose(".varied:last-child select", "hidden")
	p.fill(`[name="grid.hidden"]`, "16; 8, 8")
	p.fill("[name=width]", "2"+kb.Enter)
	p.seeRefusal("width", "4")
	p.fill("[name=width]", "8"+kb.Enter)

	p.see(".status", "8 of 8 runs ended")
	p.seeCount("tbody tr", 4)
	p.see("tbody", "2 of 2")
	const combination = "gamma=0.5 · hidden=8, 8"
	p.seeDescribed(".chart", combination+" ends at")
	p.click("Draw " + combination)
	p.until("its band to go", func() bool { return !strings.Contains(p.described(".chart"), combination) })

	createRun(server, `{"preset":"classic","max_games":1}`)
	p.click("Its runs")
	p.see("main", "8 runs in this sweep")
}

func TestStopResumeAndDeleteASweep(t *testing.T) {
	server, p := start(t, "--cores", "1")
	p.tolerate("status of 404") // a poll may cross the deletion
	createSweep(server, `{"name":"long","base":{"preset":"classic","max_games":1e8},"seeds":[1,2]}`)
	p.open("/sweeps")
	p.click("long")
	for _, step := range []struct{ button, status string }{{"Stop", "stopped"}, {"Resume", "running"}, {"Stop", "stopped"}} {
		p.click(step.button)
		p.see(".status", step.status)
	}
	p.click("Delete")
	p.see("dialog", "Delete long?")
	p.click("Delete")
	p.see("main", "No sweeps yet")
	if runs := listRuns(server); len(runs) != 0 {
		t.Errorf("the sweep left %v", runs)
	}
}
