package api

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/snakeq/snakeq/engine"
	"github.com/snakeq/snakeq/engine/snake"
)

// discard is a ResponseWriter that costs nothing.
type discard struct {
	header http.Header
	status int
}

func (w *discard) Header() http.Header            { return w.header }
func (w *discard) WriteHeader(status int)         { w.status = status }
func (w *discard) Write(data []byte) (int, error) { return len(data), nil }

// longSnake fills a 20x20 board row by row, but for the food.
func longSnake() string {
	board := snake.Board{Width: 20, Height: 20, Food: &snake.Cell{0, 0}}
	for i := 1; i < 400; i++ {
		x, y := i%20, i/20
		board.Snake = append(board.Snake, snake.Cell{[]int{x, 19 - x}[y%2], y})
	}
	written, _ := json.Marshal(board)
	return string(written)
}

func BenchmarkHandler(b *testing.B) {
	handler := New(openEngine(b, engine.Options{}), Options{})
	for _, c := range []struct{ name, method, path, body string }{
		{"healthz", "GET", "/healthz", ""},
		{"state", "POST", "/policy/act", `{"policy":"classic","state":` + flagsState + `}`},
		{"board", "POST", "/policy/act", `{"board":` + openBoard + `}`},
		{"long_snake", "POST", "/policy/act", `{"board":` + longSnake() + `}`},
		{"4096_states", "POST", "/policy/act", `{"policy":"classic","states":` + repeated(flagsState, maxBatch) + `}`},
		{"4096_boards", "POST", "/policy/act", `{"boards":` + repeated(openBoard, maxBatch) + `}`},
		{"4096_long_snakes", "POST", "/policy/act", `{"boards":` + repeated(longSnake(), maxBatch) + `}`},
	} {
		b.Run(c.name, func(b *testing.B) {
			r, w := httptest.NewRequest(c.method, "http://localhost"+c.path, nil), &discard{header: http.Header{}}
			r.ContentLength = int64(len(c.body))
			b.ReportAllocs()
			for b.Loop() {
				r.Body = io.NopCloser(strings.NewReader(c.body))
				if handler.ServeHTTP(w, r); w.status != http.StatusOK {
					b.Fatalf("got %d", w.status)
				}
			}
		})
	}
}
