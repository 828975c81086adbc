package main

import (
	"io"
	"net/http"
	"time"
)

const growthHeader = "After | Resident memory | Goroutines | Live games | Refusals with 429"

// shortRuns shows whether runs leave anything behind.
func (b *bench) shortRuns() {
	s := b.serve(b.bothCores())
	defer s.stop()
	for i := 1; i <= b.runs; i++ {
		s.train(object{"preset": "classic", "seed": i, "max_games": 3, "eval_games": 30, "width": 8, "height": 8})
		if i%max(1, b.runs/5) == 0 {
			s.reportGrowth(whole(i)+" short runs", 0)
		}
	}
}

// abandonedGames starts games faster than they expire, so the server stays at its cap.
func (b *bench) abandonedGames() {
	s := b.serve(b.bothCores(), "SNAKEQ_GAME_IDLE=2s")
	defer s.stop()
	refusals := 0
	for i := 1; i <= b.games; i++ {
		for !s.startGame() {
			refusals++
			time.Sleep(10 * time.Millisecond)
		}
		if i%max(1, b.games/5) == 0 {
			s.reportGrowth(whole(i)+" abandoned games, each expiring after 2 s", refusals)
		}
	}
}

// startGame reports whether there was room.
func (s *server) startGame() bool {
	response, err := http.DefaultClient.Do(must(http.NewRequestWithContext(s.ctx, http.MethodPost, s.url+"/games", nil)))
	check(err)
	defer response.Body.Close()
	reply := must(io.ReadAll(response.Body))
	if response.StatusCode != http.StatusCreated && response.StatusCode != http.StatusTooManyRequests {
		failf("POST /games: %s", reply)
	}
	return response.StatusCode == http.StatusCreated
}

func (s *server) reportGrowth(after string, refusals int) {
	metrics := s.send("/metrics", nil)
	metric := func(name string) float64 { return numberAfter(metrics, "\n"+name+" ") }
	s.row(growthHeader, after, whole(metric("process_resident_memory_bytes")/1e6)+" MB",
		whole(metric("go_goroutines")), whole(metric("snakeq_live_games")), whole(refusals))
}
