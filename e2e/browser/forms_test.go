//go:build browser

package browser

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/snakeq/snakeq/e2e/harness"
)

// seeRefusal waits for the reason beside a field.
func (p *page) seeRefusal(field, reason string) {
	p.t.Helper()
	p.see(`.field:has([name="`+field+`"][aria-invalid]) .refusal`, reason)
}

// typed lists the form's fields that hold something.
func (p *page) typed() string {
	p.t.Helper()
	return evaluate[string](p, `[...new FormData(document.querySelector("form"))].filter(([, value]) => value).map(pair => pair.join("=")).join(" ")`)
}

func TestFormReportsEveryWrongFieldAtOnce(t *testing.T) {
	inBothBrowsers(t, func(t *testing.T, server *harness.Server, p *page) {
		p.tolerate("status of 422")
		p.open("/runs/new")
		p.click("classic")
		mistakes := []struct{ field, typed, reason, corrected, want string }{
			{"width", "3", "4", " 10 ", "10"},
			{"gamma", "0,8", "not a number", ".8", "0.8"},
			{"hidden", "16, 0", "hidden", "[16, 8]", "[16 8]"},
			{"max_games", "many", "not a number", "4e1", "40"},
			{"max_steps", "2MM", "not a number", "2M", "2e+06"},
			{"replay_size", "-1", "replay_size", "20,000", "20000"},
		}
		for _, mistake := range mistakes {
			p.fill("[name="+mistake.field+"]", mistake.typed)
		}
		p.press(kb.Enter)
		for _, mistake := range mistakes {
			p.seeRefusal(mistake.field, mistake.reason)
		}
		p.await(`document.activeElement.ariaInvalid`)
		if runs := listRuns(server); len(runs) != 0 {
			t.Fatalf("a refused form started %v", runs)
		}

		for _, mistake := range mistakes {
			p.fill("[name="+mistake.field+"]", mistake.corrected)
		}
		p.fill("[name=seed]", "0")
		p.choose("[name=undo_fatal]", "true")
		p.click("Start the run")
		p.see(".status", "completed")
		config := listRuns(server)[0].Config
		want := map[string]string{"preset": "classic", "seed": "0", "height": "24", "undo_fatal": "true"}
		for _, mistake := range mistakes {
			want[mistake.field] = mistake.want
		}
		for name, value := range want {
			if got := fmt.Sprint(config[name]); got != value {
				t.Errorf("%s is %s, want %s", name, got, value)
			}
		}
	})
}

func TestGreyValuesAreWhatTheRunGets(t *testing.T) {
	server, p := start(t)
	p.tolerate("status of 422") // on the way to 32, the width is 3
	resolve := func(body string) map[string]any {
		return harness.Call[run](server, http.MethodPost, "/runs/resolve", body).Config
	}
	usual, large := resolve(`{}`), resolve(`{"width":32,"height":32}`)
	if usual["max_steps"] == large["max_steps"] {
		t.Fatal("the budget no longer follows the board: test another setting")
	}
	p.open("/runs/new")
	p.fill("[name=width]", "32")
	p.fill("[name=height]", "32")
	for _, name := range []string{"max_steps", "eval_games"} {
		p.await(script(`document.querySelector(%s).placeholder === String(%s)`, "[name="+name+"]", large[name]))
	}
}

func TestCommonSettingsComeFirstAndTheRestByTopic(t *testing.T) {
	server, p := start(t)
	p.open("/runs/new")
	p.see(".outlook", " on ")
	presets := harness.Call[struct {
		Settings []struct {
			Name, Group string
			Common      bool
		}
	}](server, http.MethodGet, "/presets", "")
	for _, setting := range presets.Settings {
		topic := evaluate[string](p, script(`document.querySelector(%s).closest("details")?.firstChild.textContent ?? "common"`, "[name="+setting.Name+"]"))
		if want := map[bool]string{true: "common", false: setting.Group}[setting.Common]; topic != want && setting.Name != "preset" {
			t.Errorf("%s is under %q, want %q", setting.Name, topic, want)
		}
	}
}

func TestRepeatARunWithOneSettingChanged(t *testing.T) {
	server, p := start(t)
	p.tolerate("status of 422")
	first := train(server, `{"preset":"classic","seed":5,"width":8,"max_games":10,"gamma":0.8,"start_from":"classic"}`)
	p.open("/runs/" + first)
	p.see(".settings .changed", "0.8 preset: 0.9")
	p.see(".settings .changed", "start_from")
	p.see("tbody", "the starting weights")
	p.click("Repeat")
	p.see(".outlook", "10 games on 8×24")
	p.fill("[name=gamma]", "0.7"+kb.Enter)
	p.see(".status", "completed")

	p.open("/compare?runs=" + first + "," + listRuns(server)[0].ID)
	p.see("section:last-child tbody", "gamma")
	if rows := p.text("section:last-child tbody"); !sameWords(rows, "gamma 0.8 0.7") {
		t.Errorf("the runs differ in %q", rows)
	}
}

func TestValuesAreReadAsPeopleTypeThem(t *testing.T) {
	const (
		integers = `{type: "integer"}`
		numbers  = `{type: "number"}`
		layers   = `{type: "array", items: "integer", max: 4096}`
		names    = `{type: "array", items: "string"}`
	)
	_, p := start(t)
	p.open("/sweeps")
	for _, c := range []struct{ how, kind, typed, want string }{
		{"one", integers, "2M", "2000000"},
		{"one", integers, "1G", "1000000000"},
		{"one", integers, "1.1 k", "1100"},
		{"one", integers, "1 000 000", "1000000"},
		{"one", numbers, "−1e-3", "-0.001"},
		{"one", numbers, "0,5", "not a number"},
		{"one", layers, "64,128", "[64,128]"},
		{"one", layers, "1,024", "[1024]"},
		{"one", layers, "none", "[]"},
		{"one", names, `["same_lane", hunger]`, `["same_lane","hunger"]`},
		{"several", integers, "1,500, 2,750", "[1500,2750]"},
		{"several", integers, "1,2,3", "[1,2,3]"},
		{"several", integers, "0,500", "[0,500]"},
		{"several", integers, "10,000", "[10000]"},
		{"several", integers, "500k; 2M,", "[500000,2000000]"},
		{"several", integers, "100,200", "Write 100200 or 100, 200"},
		{"several", numbers, "0.5,0.9", "[0.5,0.9]"},
		{"several", numbers, "0,5 0,9", "decimal point"},
		{"several", layers, "32, 64, 128", "[[32],[64],[128]]"},
		{"several", layers, "32, [64, 64], []", "[[32],[64,64],[]]"},
		{"several", layers, "[[8], [8, 8]]", "[[8],[8,8]]"},
		{"several", layers, "16; 8, 8", "[[16],[8,8]]"},
		{"several", names, "none, same_lane", `[[],["same_lane"]]`},
	} {
		got := evaluate[string](p, script(`import("./assets/forms/values.js").then(({Reading}) => {
			const reading = new Reading(), value = reading[%s]({value: %s}, `+c.kind+`);
			return JSON.stringify(value) ?? "refused: " + reading.errors[0].detail;
		})`, c.how, c.typed))
		if refused := strings.HasPrefix(got, "refused: "); got != c.want && (!refused || !strings.Contains(c.want, " ") || !strings.Contains(got, c.want)) {
			t.Errorf("%q as %s %s: got %s, want %s", c.typed, c.how, c.kind, got, c.want)
		}
	}
}
