package store

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/snakeq/snakeq/engine/eval"
	"github.com/snakeq/snakeq/engine/runs"
)

func BenchmarkCommit(b *testing.B) {
	for _, games := range []int{100, 100_000} {
		b.Run(fmt.Sprint("games=", games), func(b *testing.B) {
			s := newStore(b)
			run, random := addRun(s, "a"), rand.New(rand.NewPCG(1, 2))
			for b.Loop() {
				b.StopTimer()
				batch := nextBatch(run, games, random)
				b.StartTimer()
				check(s.Commit(ctx, batch))
			}
		})
	}
}

func BenchmarkReadScores(b *testing.B) {
	s := newStore(b)
	run, random := addRun(s, "a"), rand.New(rand.NewPCG(1, 2))
	for _, games := range []int64{60_000, 250_000, 1_000_000, 2_000_000, 10_000_000} {
		for run.Games < games {
			check(s.Commit(ctx, nextBatch(run, int(min(100_000, games-run.Games)), random)))
		}
		for name, read := range map[string]func(){
			"page":          func() { must(s.Scores(ctx, "a", games/2, runs.MaxScorePage)) },
			"curve":         func() { must(s.Curve(ctx, "a", runs.DefaultCurvePoints)) },
			"largest_curve": func() { must(s.Curve(ctx, "a", runs.MaxCurvePoints)) },
		} {
			b.Run(fmt.Sprintf("games=%d/%s", games, name), func(b *testing.B) {
				for b.Loop() {
					read()
				}
			})
		}
	}
}

func BenchmarkListOf5000Runs(b *testing.B) {
	s := newStore(b)
	created := make([]runs.NewRun, 5000)
	for i := range created {
		created[i] = newRun(fmt.Sprint("run ", i))
		created[i].BestEvaluation = &runs.Checkpoint{Evaluation: &eval.Evaluation{}}
		created[i].LatestEvaluation = &runs.Checkpoint{Number: 1, Evaluation: &eval.Evaluation{}}
	}
	check(s.CreateRuns(ctx, created))
	for name, filter := range map[string]runs.Filter{
		"page":         {Limit: runs.DefaultPageSize},
		"largest_page": {Limit: runs.MaxPageSize},
		"search":       {Limit: runs.DefaultPageSize, Search: "run 7"},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				must(s.Runs(ctx, filter))
			}
		})
	}
}
