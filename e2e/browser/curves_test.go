//go:build browser

package browser

import (
	"fmt"
	"net/http"
	"reflect"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/snakeq/snakeq/e2e/harness"
)

func TestCompareCurves(t *testing.T) {
	server, p := start(t)
	var endings []string
	for _, name := range []string{"first", "second"} {
		id := train(server, fmt.Sprintf(`{"preset":"classic","name":%q,"seed":%d,"width":8,"height":8,"max_games":120}`, name, len(name)))
		latest := harness.Call[struct {
			Checkpoint struct {
				Evaluation struct {
					Mean float64 `json:"mean_score"`
				}
			} `json:"latest_evaluation"`
		}](server, http.MethodGet, "/runs/"+id, "")
		mean := evaluate[string](p, script(`%s.toLocaleString("en", {minimumFractionDigits: 1, maximumFractionDigits: 1})`, latest.Checkpoint.Evaluation.Mean))
		endings = append(endings, name+" ends at "+mean)
	}
	p.open("/runs")
	p.click("Compare first")
	p.click("Compare second")
	p.click("Compare 2")
	p.seeDescribed(".chart", "Mean score by Steps: "+endings[0]+"; "+endings[1])
	p.seeDescribed(".chart", "Training score by Steps: first ends at")
	p.see("section:last-child tbody", "seed\t5\t6")

	for _, axis := range []string{"Games", "Time"} {
		before := p.pixels(".chart canvas")
		p.click(axis)
		p.seeDescribed(".chart", "Training score by "+axis)
		p.until("a new drawing", func() bool { return p.pixels(".chart canvas") != before })
	}
	p.click("Win rate")
	p.seeDescribed(".chart", "Win rate by Time: first ends at 0%")
	p.click("Moves a win")
	p.see(".chart", "No evaluated game was won")
}

func TestChartTipAndZoom(t *testing.T) {
	server, p := start(t)
	p.open("/compare?runs=" + train(server, `{"preset":"classic","name":"only","width":8,"height":8,"max_games":120}`))
	p.seeCount(".u-over", 2)
	at := evaluate[[]float64](p, `(({x, y}) => [x + 300, y + 50])(document.querySelector(".u-over").getBoundingClientRect())`)
	p.do(chromedp.MouseEvent("mouseMoved", at[0], at[1]))
	p.see(".tip", "only")
	p.see(".tip", " steps")

	whole := p.pixels(".chart canvas")
	p.do(chromedp.DragAndDropXY(at[0], at[1], at[0]+400, at[1]))
	p.until("the zoom", func() bool { return p.pixels(".chart canvas") != whole })
	p.do(chromedp.MouseClickXY(at[0], at[1], chromedp.ClickCount(2)))
	p.until("the whole run again", func() bool { return p.pixels(".chart canvas") == whole })
}

func TestBandsAcrossSeeds(t *testing.T) {
	type point struct{ X, Y, Low, High float64 }
	_, p := start(t)
	p.open("/sweeps")
	for curves, want := range map[string][]point{
		// Interpolated, only where both have got to, and without the seed that has not begun.
		`[[{x:0,y:0}, {x:10,y:10}, {x:20,y:40}], [{x:5,y:1}, {x:15,y:3}], []]`: {{5, 3, 1, 5}, {10, 6, 2, 10}, {15, 14, 3, 25}},
		`[[{x:4,y:2}], [{x:6,y:4}]]`: {{6, 3, 2, 4}},
		`[[], []]`:                   {},
	} {
		got := evaluate[[]point](p, `import("./assets/charts/seeds.js").then(m => m.acrossSeeds(`+curves+`))`)
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, want %v", curves, got, want)
		}
	}
}
