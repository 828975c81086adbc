package store

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/snakeq/snakeq/engine"
	"github.com/snakeq/snakeq/engine/dqn"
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
			"page":          func() { must(s.Scores(ctx, "a", games/2, engine.MaxScorePage)) },
			"curve":         func() { must(s.Curve(ctx, "a", engine.DefaultCurvePoints)) },
			"largest_curve": func() { must(s.Curve(ctx, "a", engine.MaxCurvePoints)) },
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
	runs := make([]engine.NewRun, 5000)
	for i := range runs {
		runs[i] = newRun(fmt.Sprint("run ", i))
		runs[i].BestEvaluation = &engine.Checkpoint{Evaluation: &dqn.Evaluation{}}
		runs[i].LatestEvaluation = &engine.Checkpoint{Number: 1, Evaluation: &dqn.Evaluation{}}
	}
	check(s.CreateRuns(ctx, runs, nil))
	for name, filter := range map[string]engine.RunFilter{
		"page":         {Limit: engine.DefaultPageSize},
		"largest_page": {Limit: engine.MaxPageSize},
		"search":       {Limit: engine.DefaultPageSize, Search: "run 7"},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				must(s.Runs(ctx, filter))
			}
		})
	}
}
