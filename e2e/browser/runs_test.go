//go:build browser

package browser

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/snakeq/snakeq/e2e/harness"
)

func TestADoubleClickStartsOneDefaultRun(t *testing.T) {
	server, p := start(t)
	p.open("/runs")
	x, y := p.locate("body", "Start a run")
	p.do(chromedp.MouseClickXY(x, y))
	// The second click may come before the run's page, or land on one of its buttons.
	p.do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
	p.see(".status", "running")
	x, y = p.locate("body", "Stop")
	p.do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
	p.click("Runs")
	p.see("tbody", "running")
	if runs := listRuns(server); len(runs) != 1 || runs[0].Status != "running" {
		t.Errorf("the runs are %v, want one that is running", runs)
	}
}

func TestDeleteSeveralRuns(t *testing.T) {
	inBothBrowsers(t, func(t *testing.T, server *harness.Server, p *page) {
		p.tolerate("status of 409")
		for _, name := range []string{"one", "two", "kept"} {
			train(server, `{`+brief+`,"name":"`+name+`"}`)
		}
		createRun(server, endless)
		p.open("/runs")
		p.click("Select all")
		p.click("Select kept")
		p.click("Delete 3")
		p.see("dialog", "Delete 3 runs?")
		p.click("Delete")
		p.see("#notices", "1 run not deleted")
		p.seeCount("tbody tr", 2)
		p.see("tbody", "kept")
		p.see("main", "Delete 1")
	})
}

func TestProgressFollowsAnEvaluation(t *testing.T) {
	server, p := start(t)
	// The built-in weights play long games, so this evaluation outlasts the test.
	id := createRun(server, `{"start_from":"spatial","max_steps":1000,"eval_games":10000,"eval_ends_early":false}`).ID
	p.open("/runs/" + id)
	p.see(".status", "evaluating: ")

	for run, want := range map[string]string{
		`{status: "running", phase: "evaluating", progress: 1, evaluation_progress: 0.25}`:   "0.25 evaluating: 25%",
		`{status: "running", phase: "evaluating", progress: 0.5, evaluation_progress: 0.25}`: "0.5 50% · evaluating: 25%",
		`{status: "running", progress: 0.999, seconds_left: 30, worker: "attic"}`:            "0.999 99% · 30 s left · on attic",
		`{status: "queued", progress: 0, waiting_for: "worker"}`:                             "0 waiting for a worker",
	} {
		got := evaluate[string](p, `import("./assets/runs/describe.js").then(m => m.runProgress(`+run+`)).then(({bar, words}) => bar.value + " " + words)`)
		if got != want {
			t.Errorf("%s: got %q, want %q", run, got, want)
		}
	}
}

func TestARunGivesItsYardstick(t *testing.T) {
	server, p := start(t)
	p.open("/runs/" + train(server, `{`+brief+`}`))
	presets := harness.Call[struct {
		Presets []struct{ Name, Yardstick string }
	}](server, http.MethodGet, "/presets", "").Presets
	p.seeCount(".yardstick", 1)
	for _, preset := range presets {
		if shown := strings.HasSuffix(p.text(".yardstick"), preset.Yardstick); shown != (preset.Name == "classic") {
			t.Errorf("the yardstick of %s: shown is %v", preset.Name, shown)
		}
	}
	p.click("What do these figures mean?")
	p.see(".explainer", "95% confidence interval")
}

func TestStopResumeAndDelete(t *testing.T) {
	for _, where := range []string{"list", "run page"} {
		t.Run(where, func(t *testing.T) {
			server, p := start(t)
			id := createRun(server, endless).ID
			p.open("/runs")
			if where == "run page" {
				p.tolerate("status of 404") // a poll may cross the deletion
				p.click("endless")
				p.seeFigure("Games", 1)
				p.seeFigure("Games", p.figure("Games")+1)
				p.see("main", "Following the run")
			}
			for _, step := range []struct{ button, status string }{{"Stop", "stopped"}, {"Resume", "running"}, {"Stop", "stopped"}} {
				p.click(step.button)
				p.see(".badge", step.status)
				if status := getRun(server, id).Status; status != step.status {
					t.Fatalf("after %s the run is %s", step.button, status)
				}
			}
			p.click("Delete")
			p.click("Cancel")
			server.Must(http.MethodGet, "/runs/"+id, "")
			p.seeCount("dialog", 0)
			p.click("Delete")
			p.see("dialog", "Delete endless?")
			p.click("Delete")
			p.see("main", "No runs yet")
		})
	}
}

func TestTrainACompletedRunMore(t *testing.T) {
	server, p := start(t)
	p.tolerate("status of 422", "status of 409")
	p.open("/runs/" + train(server, `{"preset":"classic","max_games":20}`))
	p.click("Train more")
	p.fill("dialog [name=max_games]", "10"+kb.Enter)
	p.seeRefusal("max_games", "20")
	p.fill("dialog [name=max_games]", "45"+kb.Enter)
	p.seeFigure("Games", 45)
}

func TestAFailedRunSaysWhy(t *testing.T) {
	server, p := start(t)
	p.open("/runs/" + train(server, `{"preset":"classic","seed":1,"learning_rate":1e30}`))
	p.see(".status", "failed")
	p.see(".callout.bad", "diverged")
}

func TestListPagesSearchesAndFilters(t *testing.T) {
	server, p := start(t, "--cores", "1")
	createRun(server, endless)
	for i := range 55 {
		createRun(server, fmt.Sprintf(`{"preset":"classic","name":"waiting %d & co"}`, i))
	}
	p.open("/runs")
	p.see("footer", "1 to 50 of 56")
	p.click("Older")
	p.seeCount("tbody tr", 6)
	p.followOwnLink()
	p.see("footer", "51 to 56 of 56")
	p.click("Newer")
	p.seeCount("tbody tr", 50)
	p.click("Running")
	p.seeCount("tbody tr", 1)
	p.fill("[type=search]", "ing 42 &")
	p.see("main", "No run matches")
	p.followOwnLink()
	p.see("main", "No run matches")
	p.click("All")
	p.see("tbody", "waiting 42 & co")
	p.seeCount("tbody tr", 1)
	p.fill("[type=search]", "CLASSIC")
	p.see("footer", "1 to 50 of 56")
}

func TestLiveUpdatesKeepTheKeyboardFocus(t *testing.T) {
	server, p := start(t)
	createRun(server, endless)
	p.open("/runs")
	p.see(".badge", "running")
	p.await(`(document.querySelector("[aria-label=Stop]").focus(), true)`)
	createRun(server, `{"preset":"classic","max_games":1}`)
	p.seeCount("tbody tr", 2)
	p.press(kb.Enter)
	p.await(`document.activeElement.ariaLabel === "Resume"`)
}

func TestAHostileNameStaysText(t *testing.T) {
	const name = "<img src=x onerror=alert(1)>"
	server, p := start(t)
	id := train(server, `{"preset":"classic","max_games":20,"name":"`+name+`"}`)
	other := train(server, `{"preset":"classic","max_games":20}`)
	sweep := createSweep(server, `{"name":"`+name+`","base":{"preset":"classic","max_games":5},"seeds":[1]}`)
	for _, route := range []string{"/", "/compare?runs=" + id + "," + other, "/sweeps", "/sweeps/" + sweep, "/leaderboard", "/runs", "/runs/" + id} {
		p.open(route)
		p.await(script(`document.querySelector("main").textContent.includes(%s)`, name))
		if p.holds(`document.querySelector("main img")`) {
			t.Errorf("%s made an element of the name", route)
		}
	}
	p.click("Delete")
	p.see("dialog", name)
	if title := evaluate[string](p, "document.title"); !strings.HasPrefix(title, name) {
		t.Errorf("title %q", title)
	}
}
