package main

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/snakeq/snakeq/engine/runs"
)

// history reads a run with very many scores, and one with ten times as many.
func (b *bench) history() {
	for _, games := range []int{b.scores, 10 * b.scores} {
		database := b.newDatabase()
		b.readHistory(database, b.writeHistory(database, games))
	}
}

// writeHistory plays random games on the smallest board, which end within a few moves.
func (b *bench) writeHistory(database string, games int) runs.Run {
	s := b.serveDatabase(database, b.bothCores())
	defer s.stop()
	return s.train(object{
		"preset": "rays", "seed": b.seeds[0], "max_games": games, "width": 4, "height": 4, "observation": "flags", "hidden": []int{},
		"parallel_games": 1024, "batch_every": "move", "batch_size": 1, "epsilon": 1, "epsilon_games": 0, "target_every_games": 0,
		"checkpoint_every_games": games, "eval_games": 0,
	}).Run
}

// readHistory has a new server, so that the peak of its memory comes from reading.
func (b *bench) readHistory(database string, run runs.Run) {
	s := b.serveDatabase(database, b.bothCores())
	defer s.stop()
	const header = "Scores in the run | Call | Result"
	for _, name := range []string{
		"/runs", "/runs/{id}/scores", fmt.Sprint("/runs/{id}/scores?limit=10000&after=", run.Games*9/10), "/runs/{id}/curve", "/runs/{id}/curve?points=2000",
	} {
		path := strings.ReplaceAll(name, "{id}", run.ID)
		worst := slices.Max(repeated(10, func() float64 { return timed(func() { s.send(path, nil) }) }))
		b.row(header, whole(run.Games), "`GET "+name+"`", duration(worst)+" at worst in 10 calls")
	}
	before := s.peakMegabytes()
	took := timed(func() {
		if misplaced := s.misplacedRows(run); misplaced > 0 {
			failf("%d rows of the CSV are misplaced", misplaced)
		}
	})
	b.row(header, whole(run.Games), "The whole CSV",
		fmt.Sprintf("%s; peak memory %s MB before, %s MB after", duration(took), whole(before), whole(s.peakMegabytes())))
}

// timed returns the seconds that work takes.
func timed(work func()) float64 {
	began := time.Now()
	work()
	return time.Since(began).Seconds()
}
