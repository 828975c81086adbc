//go:build browser

package browser

import (
	"strings"
	"testing"
)

func TestThemeFollowsTheSystemUntilOneIsChosen(t *testing.T) {
	const dark = `parseInt(getComputedStyle(document.body).backgroundColor.slice(4)) < 128`
	_, p := start(t)
	p.open("/play")
	p.see(".verdict", "Your move")
	p.await("!(" + dark + ")")
	lightBoard := p.pixels("canvas")

	p.prefer("dark")
	p.await(dark)
	p.until("the board to follow", func() bool { return p.pixels("canvas") != lightBoard })

	p.click("Use the light theme")
	p.reload()
	p.see(".verdict", "Your move")
	if p.holds(dark) {
		t.Error("the chosen theme did not outlast a reload")
	}
}

func TestEveryPageFitsAPhoneAndLabelsItsControls(t *testing.T) {
	server, p := start(t)
	name := strings.Repeat("W", 150)
	id := train(server, `{"preset":"classic","max_games":20,"name":"`+name+`"}`)
	other := train(server, `{"preset":"rays","max_games":20}`)
	sweep := createSweep(server, `{"name":"`+name+`","base":{"preset":"classic","max_games":5},"grid":{"gamma":[0.5,0.9]},"seeds":[1]}`)
	p.resize(340, 700)
	for _, route := range []string{
		"/", "/play", "/runs", "/runs/new", "/runs/" + id, "/compare?runs=" + id + "," + other, "/sweeps", "/sweeps/new", "/sweeps/" + sweep,
	} {
		p.open(route)
		p.seeCount("h1", 1)
		if excess := evaluate[int](p, `document.documentElement.scrollWidth - document.documentElement.clientWidth`); excess > 0 {
			t.Errorf("%s is %d pixels too wide", route, excess)
		}
		nameless := evaluate[[]string](p, `[...document.querySelectorAll("a, button, input, select")]
			.filter(e => !(e.ariaLabel || e.labels?.length || e.matches("a, button") && e.textContent)).map(e => e.outerHTML)`)
		if len(nameless) > 0 {
			t.Errorf("%s has controls without a name: %q", route, nameless)
		}
	}
}
