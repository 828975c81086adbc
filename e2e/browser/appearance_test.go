//go:build browser

package browser

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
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

func TestEveryPageFitsSmallScreensAndLabelsItsControls(t *testing.T) {
	server, p := start(t)
	name := strings.Repeat("W", 150)
	id := train(server, `{"preset":"classic","max_games":20,"name":"`+name+`"}`)
	other := train(server, `{"preset":"rays","max_games":20}`)
	sweep := trainSweep(server, `{"name":"`+name+`","base":{`+brief+`},"grid":{"gamma":[0.5,0.9],"learning_rate":[0.001]},"seeds":[1,2]}`)
	for route, ready := range map[string]string{
		"/": ".move", "/play": ".pad", "/runs": "td", "/runs/new": ".outlook:not(:empty)", "/runs/" + id: "td",
		"/compare?runs=" + id + "," + other: "td", "/sweeps": "td", "/sweeps/new": ".combinations li", "/sweeps/" + sweep: "td",
		"/policies": "td", "/evaluation?policy=classic&games=3": "td",
		"/leaderboard?ranked=true&games=3&policies=bot:random," + id: "td",
	} {
		p.open(route)
		p.await(script(`document.querySelector(%s)`, ready))
		for _, width := range []int64{340, 820} {
			p.resize(width, 700)
			p.until(fmt.Sprintf("%s to need no scrolling sideways at %d pixels", route, width), func() bool {
				return p.holds(`[...document.querySelectorAll("html, .scroll")].every(e => e.scrollWidth <= e.clientWidth)`)
			})
			if p.holds(`[...document.querySelectorAll("td :is(a, button)")].some(e => !e.checkVisibility())`) {
				t.Errorf("%s hides buttons at %d pixels", route, width)
			}
		}
		nameless := evaluate[[]string](p, `[...document.querySelectorAll("a, button, input, select")]
			.filter(e => !(e.ariaLabel || e.labels?.length || e.matches("a, button") && e.textContent)).map(e => e.outerHTML)`)
		if len(nameless) > 0 {
			t.Errorf("%s has controls without a name: %q", route, nameless)
		}
	}
}

func TestPlayOnAPhone(t *testing.T) {
	_, p := start(t)
	p.resize(390, 750)
	p.open("/play?board=64x64&pace=4")
	p.see(".verdict", "Your move")
	p.click("Steer up")
	p.seeFigure("Moves", 1)
	p.click("Pause")
	p.see(".verdict", "Paused")
	span := evaluate[float64](p, `document.querySelector(".transport button").getBoundingClientRect().bottom - document.querySelector(".figures").getBoundingClientRect().top`)
	if span <= 0 || span > 750 {
		t.Errorf("the score, the board and Pause span %.0f pixels of a screen of 750", span)
	}
}

func TestATooltipKeepsEachValueBesideItsName(t *testing.T) {
	server, p := start(t)
	p.resize(390, 750)
	p.open("/sweeps/" + trainSweep(server, `{"base":{`+brief+`},"grid":{"gamma":[0.5,0.9],"learning_rate":[0.001],"batch_size":[1000]},"seeds":[1,2]}`))
	x, y := p.chartCorner()
	p.do(chromedp.MouseEvent("mouseMoved", x+100, y+50))
	p.seeCount(".tip strong", 2)
	p.await(`[...document.querySelectorAll(".tip strong")].every(value =>
		value.getBoundingClientRect().top === value.parentNode.querySelector(".key").getBoundingClientRect().top)`)
}
