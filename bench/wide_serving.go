package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"

	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/play"
	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/runs"
	"github.com/snakeq/snakeq/engine/sense"
	"github.com/snakeq/snakeq/engine/snake"
	"github.com/snakeq/snakeq/engine/sweeps"
	"github.com/snakeq/snakeq/engine/weights"
)

// wideServing times each call at one size and at ten times that.
func (b *bench) wideServing() {
	s := b.serve(b.bothCores())
	defer s.stop()
	act := func(field string, value any, explain bool) float64 {
		return s.timeCall(http.MethodPost, "/policy/act", must(json.Marshal(object{field: value, "explain": explain})))
	}
	b.scale("Act on 20x20, cells in the snake", 399, func(n int) float64 { return act("board", coiled(20, n), false) })
	b.scale("Act on 64x64, cells in the snake", 4095, func(n int) float64 { return act("board", coiled(64, n), false) })
	b.scale("Explain on 64x64, cells in the snake", 4095, func(n int) float64 { return act("board", coiled(64, n), true) })
	b.scale("Act on `spatial` states", 4096, func(n int) float64 { return act("states", randomStates(n), false) })
	for _, c := range []struct{ side, length int }{{4, 3}, {20, 3}, {20, 399}, {64, 3}} {
		b.scale(fmt.Sprintf("Act on boards of %dx%[1]d with a snake of %d", c.side, c.length), 4096, func(n int) float64 {
			return act("boards", slices.Repeat([]snake.Board{coiled(c.side, c.length)}, n), false)
		})
	}
	b.scale("Policy moves in one step, traced", 5000, s.timeSteps)
	b.scale("Import safetensors, parameters", 3_000_000, func(n int) float64 {
		return s.timeCall(http.MethodPut, fmt.Sprintf("/policies/p%d/weights", n), randomWeights(n))
	})
	b.scale("Export them as ONNX", 3_000_000, func(n int) float64 {
		return s.timeCall(http.MethodGet, fmt.Sprintf("/policies/p%d/weights?format=onnx", n), nil)
	})

	stored := 0
	b.scale("The first page of the list, runs stored", b.listedRuns, func(n int) float64 {
		s.storeRuns(n - stored)
		stored = n
		return s.timeCall(http.MethodGet, "/runs", nil)
	})
	b.scale("Runs in a page of that list", 1000, func(n int) float64 { return s.timeCall(http.MethodGet, fmt.Sprint("/runs?limit=", n), nil) })
}

// scale measures a tenth of size, then size.
func (b *bench) scale(work string, size int, seconds func(size int) float64) {
	tenth := (size + 5) / 10
	small, large := seconds(tenth), seconds(size)
	b.row("Through the API | Size | Time | Ten times the size | Time | Ratio",
		work, whole(tenth), duration(small), whole(size), duration(large), significant(large/small)+"x")
}

func (s *server) timeCall(method, path string, body []byte) float64 {
	return median(repeated(9, func() float64 { return timed(func() { s.sendBytes(method, path, body) }) }))
}

func (s *server) timeSteps(moves int) float64 {
	return median(repeated(9, func() float64 {
		game := "/games/" + call[play.View](s, "/games", object{"seed": s.seeds[0]}).ID
		took := timed(func() { s.send(game+"/step", object{"steps": moves, "trace": true}) })
		if made := call[play.View](s, game, nil).Steps; made != moves {
			failf("the game ended after %d of %d moves; try another seed", made, moves)
		}
		return took
	}))
}

// storeRuns completes that many tiny runs, a sweep at a time.
func (s *server) storeRuns(count int) {
	for ; count > 0; count -= runs.DefaultMaxQueued {
		seeds := rand.Perm(min(count, runs.DefaultMaxQueued))
		sweep := call[sweeps.Sweep](s, "/sweeps", object{
			"seeds": seeds, "base": object{"preset": "classic", "max_games": 1, "width": 4, "height": 4, "hidden": []int{4}, "replay_size": 100, "eval_games": 30},
		})
		for _, id := range sweep.Ranking[0].RunIDs {
			s.send("/runs/"+id+"?wait=1m", nil)
		}
	}
}

// coiled is a snake that has filled the board row by row, with the food in the last cell.
func coiled(side, length int) snake.Board {
	cell := func(i int) snake.Cell {
		x, y := i%side, i/side
		return snake.Cell{[]int{x, side - 1 - x}[y%2], y}
	}
	board := snake.Board{Width: side, Height: side, Food: new(cell(side*side - 1))}
	for i := range length {
		board.Snake = append(board.Snake, cell(length-1-i))
	}
	return board
}

func randomStates(count int) [][]float32 {
	return repeated(count, func() []float32 { return repeated(sense.Spatial.Width(), rand.Float32) })
}

// randomWeights is a file with about that many parameters, nearly all between two hidden layers.
func randomWeights(parameters int) []byte {
	network := nn.New([]int{sense.Flags.Width(), 1000, parameters / 1000, snake.Actions}, rand.New(rand.NewPCG(1, 1)))
	return must(weights.Safetensors(policy.Policy{Observation: sense.Flags, Network: network}))
}
