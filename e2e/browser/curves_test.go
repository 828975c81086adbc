//go:build browser

package browser

import (
	"bytes"
	"fmt"
	"image/color"
	"image/png"
	"net/http"
	"reflect"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/snakeq/snakeq/e2e/harness"
)

func latestMean(server *harness.Server, id string) float64 {
	return harness.Call[struct {
		Checkpoint struct {
			Evaluation struct {
				Mean float64 `json:"mean_score"`
			}
		} `json:"latest_evaluation"`
	}](server, http.MethodGet, "/runs/"+id, "").Checkpoint.Evaluation.Mean
}

// decimal rounds as the browser does.
func (p *page) decimal(value float64) string {
	return evaluate[string](p, script(`(%s).toLocaleString("en", {minimumFractionDigits: 1, maximumFractionDigits: 1})`, value))
}

func TestCompareCurves(t *testing.T) { inBothBrowsers(t, compareCurves) }

func compareCurves(t *testing.T, server *harness.Server, p *page) {
	var endings []string
	for _, name := range []string{"first", "second"} {
		id := train(server, fmt.Sprintf(`{"preset":"classic","name":%q,"seed":%d,"width":8,"height":8,"max_games":120}`, name, len(name)))
		endings = append(endings, name+" ends at "+p.decimal(latestMean(server, id)))
	}
	p.open("/runs")
	p.click("Select first")
	p.click("Select second")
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

	p.seeDescribed(".chart", "second, earned return ends at")
	for _, measure := range []string{"TD error", "Mean Q", "Epsilon", "Loss", "Learning rate"} {
		p.click(measure)
		p.seeDescribed(".chart", measure+" by Time: first ends at")
	}
	p.seeDescribed(".chart", "first ends at 0.001; second ends at 0.001")

	p.click("Save Training score as PNG")
	picture, err := png.Decode(bytes.NewReader(p.downloaded("training-score-by-time.png")))
	p.must(err)
	colours := map[color.Color]bool{}
	for x := range picture.Bounds().Dx() {
		colours[picture.At(x, picture.Bounds().Dy()*2/3)] = true
	}
	if _, _, _, opacity := picture.At(0, 0).RGBA(); opacity != 0xffff || len(colours) < 5 {
		t.Errorf("the picture has opacity %d and %d colours across its middle", opacity, len(colours))
	}
}

func TestCompareNoticesStartFromAndOutlivesADeletedRun(t *testing.T) {
	server, p := start(t)
	p.tolerate("status of 404")
	const shared = `"preset":"classic","seed":1,"max_games":5`
	fresh, continued := train(server, `{`+shared+`,"name":"fresh"}`), train(server, `{`+shared+`,"start_from":"classic"}`)
	p.open("/compare?runs=" + fresh + "," + continued)
	p.see("section:last-child tbody", "start_from\tnone\tclassic")
	server.Must(http.MethodDelete, "/runs/"+continued, "")
	p.see(".callout", continued)
	p.reload()
	p.see(".callout", continued)
	p.seeDescribed(".chart", "fresh ends at")
}

func TestDiagnosticsAreLive(t *testing.T) {
	server, p := start(t)
	p.open("/runs/" + createRun(server, endless).ID + "?diagnostic=mean_q")
	const chart = `.chart[aria-label^="Mean Q"] canvas`
	p.seeCount(chart, 1)
	before := p.pixels(chart)
	p.until("a new drawing", func() bool { return p.pixels(chart) != before })
}

// chartCorner brings the first chart into view, and gives the top left of its plot.
func (p *page) chartCorner() (x, y float64) {
	p.t.Helper()
	p.await(`document.querySelector(".u-over")?.clientWidth`)
	at := evaluate[[]float64](p, `(plot => {
		plot.scrollIntoView({block: "center"});
		const {x, y} = plot.getBoundingClientRect();
		return [x, y];
	})(document.querySelector(".u-over"))`)
	return at[0], at[1]
}

func TestChartTipAndZoom(t *testing.T) {
	server, p := start(t)
	p.open("/compare?runs=" + train(server, `{"preset":"classic","name":"only","width":8,"height":8,"max_games":120}`))
	x, y := p.chartCorner()
	p.do(chromedp.MouseEvent("mouseMoved", x+100, y+50))
	p.see(".tip", "only")
	p.see(".tip", " steps")

	whole := p.pixels(".chart canvas")
	p.do(chromedp.DragAndDropXY(x+100, y+50, x+300, y+50))
	p.until("the zoom", func() bool { return p.pixels(".chart canvas") != whole })
	p.do(chromedp.MouseClickXY(x+100, y+50, chromedp.ClickCount(2)))
	p.until("the whole run again", func() bool { return p.pixels(".chart canvas") == whole })
}

func TestBandsAcrossSeeds(t *testing.T) {
	type point struct{ X, Y, Low, High float64 }
	_, p := start(t)
	p.open("/sweeps")
	for curves, want := range map[string][]point{
		// Interpolated, to the end of the longest, and without the seed that has not begun.
		`[[{x:0,y:0}, {x:10,y:10}, {x:20,y:40}], [{x:5,y:1}, {x:15,y:3}], []]`: {{5, 3, 1, 5}, {10, 6, 2, 10}, {15, 14, 3, 25}, {20, 21.5, 3, 40}},
		`[[{x:4,y:2}], [{x:6,y:4}]]`: {{6, 3, 2, 4}},
		`[[], []]`:                   {},
	} {
		got := evaluate[[]point](p, `import("./assets/charts/seeds.js").then(m => m.acrossSeeds(`+curves+`))`)
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, want %v", curves, got, want)
		}
	}
}
