//go:build browser

package browser

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestOneClickStartsADefaultRun(t *testing.T) {
	server, p := start(t)
	p.open("/")
	p.click("Start a run")
	p.see(".status", "running")
	if runs := listRuns(server); len(runs) != 1 || runs[0].Config["preset"] != "spatial" || p.text("h1") != runs[0].ID {
		t.Errorf("runs %v on a page headed %q", runs, p.text("h1"))
	}
}

// seeRefusal waits for the reason beside a field, which must have the focus.
func (p *page) seeRefusal(field, reason string) {
	p.t.Helper()
	p.see(`.field:has([name="`+field+`"][aria-invalid]:focus) .refusal`, reason)
}

func TestFormShowsRefusalsBesideTheirFields(t *testing.T) {
	server, p := start(t)
	p.tolerate("status of 422")
	p.open("/runs/new")
	p.click("classic")
	p.await(`document.querySelector("[name=width]").placeholder === "32"`)
	p.click("Network and learning")
	for _, mistake := range []struct{ field, typed, reason, corrected string }{
		{"width", "3", "4", " 10 "},
		{"gamma", "0,8", "not a number", ".8"},
		{"gamma", "1.5", "gamma", ".8"},
		{"hidden", "1,024", "not 1,000", "16"},
		{"hidden", "16, 0", "hidden", "[16, 8]"},
		{"max_games", "many", "not a number", "4e1"},
		{"replay_size", "-1", "replay_size", "20,000"},
	} {
		p.fill("[name="+mistake.field+"]", mistake.typed+kb.Enter)
		p.seeRefusal(mistake.field, mistake.reason)
		p.fill("[name="+mistake.field+"]", mistake.corrected)
	}
	if runs := listRuns(server); len(runs) != 0 {
		t.Fatalf("refused forms started %v", runs)
	}

	p.fill("[name=seed]", "0")
	p.choose("[name=undo_fatal]", "true")
	p.click("Start the run")
	p.see(".status", "completed")
	config := listRuns(server)[0].Config
	for name, want := range map[string]string{
		"preset": "classic", "seed": "0", "width": "10", "height": "24", "gamma": "0.8",
		"hidden": "[16 8]", "max_games": "40", "replay_size": "20000", "undo_fatal": "true",
	} {
		if got := fmt.Sprint(config[name]); got != want {
			t.Errorf("%s is %s, want %s", name, got, want)
		}
	}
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
	p.click("Newer")
	p.seeCount("tbody tr", 50)
	p.click("Running")
	p.seeCount("tbody tr", 1)
	p.fill("[type=search]", "ing 42 &")
	p.see("main", "No run matches")
	p.click("All")
	p.see("tbody", "waiting 42 & co")
	p.seeCount("tbody tr", 1)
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
	for _, route := range []string{"/", "/compare?runs=" + id + "," + other, "/sweeps", "/sweeps/" + sweep, "/runs", "/runs/" + id} {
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
