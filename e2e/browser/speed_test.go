//go:build browser

package browser

import (
	"fmt"
	"testing"
	"time"

	"github.com/snakeq/snakeq/e2e/harness"
)

// tiny makes games and runs as cheaply as the server can.
const tiny = `"preset":"classic","width":4,"height":4,"hidden":[1],"batch_size":1,"replay_size":16,"update_each_move":false,"eval_games":0`

// timeToShow reports how long a route takes to put an element on the screen, by the browser's clock.
func timeToShow(b *testing.B, origin, route, selector string) {
	p := newPage(b, origin)
	var total float64
	for b.Loop() {
		p.open("/runs/new")
		p.seeCount("form", 1)
		total += evaluate[float64](p, script(`(async () => {
			const begun = performance.now();
			location.hash = %s;
			while (!document.querySelector(%s)) await new Promise(requestAnimationFrame);
			await new Promise(requestAnimationFrame);
			return performance.now() - begun;
		})()`, route, selector))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(total/float64(b.N), "ms/page")
}

func BenchmarkRunPage(b *testing.B) {
	for _, games := range []int{1000, 1_000_000} {
		b.Run(fmt.Sprint(games, " games"), func(b *testing.B) {
			server := harness.Start(b)
			id := train(server, fmt.Sprintf(`{%s,"seed":1,"max_games":%d,"checkpoint_every_games":%d}`, tiny, games, games/20))
			timeToShow(b, server.URL, "/runs/"+id, ".uplot")
		})
	}
}

func BenchmarkRunList(b *testing.B) {
	const perSweep = 50
	seeds := make([]int, perSweep)
	for i := range seeds {
		seeds[i] = i
	}
	for _, runs := range []int{50, 5000} {
		b.Run(fmt.Sprint(runs, " runs"), func(b *testing.B) {
			server := harness.Start(b)
			for range runs / perSweep {
				trainSweep(server, script(`{"base":{`+tiny+`,"max_games":1},"seeds":%s}`, seeds))
			}
			timeToShow(b, server.URL, "/runs", "tbody tr")
		})
	}
}

// BenchmarkPaint times a frame of a snake that fills all but one row, on a canvas of 640 pixels.
func BenchmarkPaint(b *testing.B) {
	for _, side := range []int{20, 64} {
		b.Run(fmt.Sprintf("%dx%d", side, side), func(b *testing.B) {
			_, p := start(b)
			p.open("/sweeps")
			var total float64
			for b.Loop() {
				total += evaluate[float64](p, script(`import("./assets/game/paint.js").then(({paint}) => {
					const side = %s, frames = 20, ctx = new OffscreenCanvas(640, 640).getContext("2d");
					const snake = Array.from({length: side * (side - 1)}, (_, i) => {
						const y = Math.floor(i / side), x = i - y * side;
						return [y & 1 ? side - 1 - x : x, y];
					});
					const game = {board: {width: side, height: side, snake, food: [0, side - 1]}, heading: "left"};
					ctx.scale(640 / side, 640 / side);
					const begun = performance.now();
					for (let frame = 0; frame < frames; frame++) {
						paint(ctx, game, {});
						ctx.getImageData(0, 0, 1, 1); // drawing is put off until something needs the pixels
					}
					return (performance.now() - begun) / frames;
				})`, side))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(total/float64(b.N), "ms/frame")
		})
	}
}

// BenchmarkWatch reports the rate that the page reaches when set to 1,000 moves a second.
func BenchmarkWatch(b *testing.B) {
	for _, board := range []string{"20x20", "64x64"} {
		b.Run(board, func(b *testing.B) {
			_, p := start(b)
			p.open("/?board=" + board)
			p.click("1,000")
			p.seeFigure("Moves", 200)
			var moves int
			var spent time.Duration
			for b.Loop() {
				p.until("a second within one game", func() bool {
					begun, before := time.Now(), p.figure("Moves")
					time.Sleep(time.Second)
					made := p.figure("Moves") - before
					if made <= 0 || p.text(".verdict") != "" {
						return false
					}
					moves, spent = moves+made, spent+time.Since(begun)
					return true
				})
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(moves)/spent.Seconds(), "moves/s")
		})
	}
}
