//go:build browser

package browser

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/snakeq/snakeq/e2e/harness"
)

func TestSweepFromFormToRanking(t *testing.T) { inBothBrowsers(t, sweepFromFormToRanking) }

func sweepFromFormToRanking(_ *testing.T, server *harness.Server, p *page) {
	p.tolerate("status of 422")
	p.open("/sweeps")
	p.see("main", "No sweeps yet")
	p.click("New sweep")
	p.click("classic")
	p.fill("[name=max_games]", "30")
	p.fill("[name=width]", "8")
	p.fill("[name=seeds]", "7 8")
	p.choose(".varied select", "gamma")
	p.fill(`[name="grid.gamma"]`, "0.5, 2"+kb.Enter)
	p.seeRefusal("grid.gamma", "gamma")
	p.fill(`[name="grid.gamma"]`, "0.5, 0.9")
	p.fill("[name=gamma]", "0.7"+kb.Enter)
	p.seeRefusal("gamma", "also varied")
	p.fill("[name=gamma]", kb.Backspace)
	p.click("Vary another setting")
	p.choose(".varied:last-child select", "hidden")
	p.fill(`[name="grid.hidden"]`, "16, [8, 8]")
	const combination = "gamma=0.5 · hidden=[8, 8]"
	p.see(".outlook", "8 runs: 4 combinations on 2 seeds")
	p.see(".combinations", combination)
	p.click("Start the sweep")

	p.see(".status", "8 of 8 runs completed")
	p.seeCount("tbody tr", 4)
	p.see(".settings", "max_games")
	p.seeDescribed(".chart", combination+" ends at")
	p.click("Draw " + combination)
	p.until("its band to go", func() bool { return !strings.Contains(p.described(".chart"), combination) })

	p.click("More seeds")
	p.fill("dialog [name=seeds]", "9"+kb.Enter)
	p.see(".status", "12 of 12 runs completed")

	createRun(server, `{"preset":"classic","max_games":1}`)
	p.click("Its runs")
	p.see("main", "12 runs in this sweep")
}

func TestARankingRowLeadsToItsRunsAndItsAgent(t *testing.T) {
	server, p := start(t)
	name := strings.Repeat("a long name ", 8)
	id := trainSweep(server, `{"name":"`+name+`","base":{`+brief+`},"grid":{"gamma":[0.5,0.9]},"seeds":[1,2]}`)
	const row = `[data-key="gamma=0.9"]`
	for _, link := range []struct{ label, selector, want string }{
		{"Seed 2, completed", ".heading", "seed 2"},
		{"Watch its best run", "main", "takes the move"},
		{"Compare its runs", "section:last-child tbody", "seed\t1\t2"},
	} {
		p.open("/sweeps/" + id)
		p.clickIn(row, link.label)
		p.see(link.selector, link.want)
	}
	p.open("/runs")
	p.seeCount("tbody .name", 4)
	if p.holds(`[...document.querySelectorAll("td.subject, td .name")].some(e => e.scrollWidth > e.clientWidth && e.clientWidth)`) {
		t.Error("a name is cut short")
	}
}

func TestASweepsLineEndsAtTheMeanOfItsSeeds(t *testing.T) {
	server, p := start(t)
	id := trainSweep(server, `{"base":{"preset":"classic","max_games":110},"grid":{"gamma":[0.9]},"seeds":[1,2]}`)
	var mean float64
	for _, each := range listRuns(server) {
		mean += latestMean(server, each.ID) / 2
	}
	p.open("/sweeps/" + id)
	p.seeDescribed(".chart", "Mean score by Steps: gamma=0.9 ends at "+p.decimal(mean))

	final := harness.Call[struct {
		Ranking []struct {
			Final struct {
				Mean float64 `json:"mean_score"`
			}
		}
	}](server, http.MethodGet, "/sweeps/"+id, "").Ranking[0].Final.Mean
	p.see(`[data-title="Final weights"]`, p.decimal(final))
}

func TestASweepAcrossBoardsShowsNoLeadAndSaysWhy(t *testing.T) {
	server, p := start(t)
	p.open("/sweeps/" + trainSweep(server, `{"base":{"preset":"classic","max_games":5},"grid":{"width":[6,8]},"seeds":[1,2]}`))
	p.see("tbody .badge", "no lead shown")
	p.see("main", "cannot fairly be compared")
}

func TestAFailedSweepSaysWhy(t *testing.T) {
	server, p := start(t)
	p.open("/sweeps/" + trainSweep(server, `{"base":{"preset":"classic","learning_rate":1e30},"seeds":[1]}`))
	p.see(".status", "1 failed")
	p.see(".callout.bad", "diverged")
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
	p.see(".status", "0 of 2 runs completed, 1 stopped, 1 not started")
	p.click("Delete")
	p.see("dialog", "Delete long?")
	p.click("Delete")
	p.see("main", "No sweeps yet")
	if runs := listRuns(server); len(runs) != 0 {
		t.Errorf("the sweep left %v", runs)
	}
}
