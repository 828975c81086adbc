package store

import (
	"database/sql"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/snakeq/snakeq/engine/curriculum"
	"github.com/snakeq/snakeq/engine/runs"
)

// fill stores games in batches of uneven size.
func fill(s *Store, run *runs.Run, games, largestBatch int) (all []curriculum.Score) {
	random := rand.New(rand.NewPCG(1, 2))
	for len(all) < games {
		batch := nextBatch(run, min(games-len(all), random.IntN(largestBatch+1)), random)
		check(s.Commit(ctx, batch))
		all = append(all, batch.Scores...)
	}
	return all
}

func TestPagesAndTheViewShowTheGamesThatWereStored(t *testing.T) {
	s := newStore(t)
	fill(s, addRun(s, "other"), 100, 50)
	var want []runs.Score
	for _, g := range fill(s, addRun(s, "a"), 12_000, 5000) {
		want = append(want, runs.Score{
			Game: g.Game, Score: g.Score, Steps: g.Steps, Outcome: g.Outcome, Width: g.Width, Height: g.Height, StartScore: g.StartScore,
		})
	}
	random := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		after, limit := random.IntN(len(want)+1), 1+random.IntN(1<<random.IntN(14))
		equal(t, fmt.Sprint("page ", after, limit), must(s.Scores(ctx, "a", int64(after), limit)), want[after:min(after+limit, len(want))])
	}

	var viewed []runs.Score
	check(s.read(ctx, func(tx *sql.Tx) error {
		return eachRow(tx, func(rows *sql.Rows) error {
			var g runs.Score
			var outcome []byte
			check(rows.Scan(&g.Game, &g.Score, &g.Steps, &outcome, &g.Width, &g.Height, &g.StartScore))
			check(g.Outcome.UnmarshalText(outcome))
			viewed = append(viewed, g)
			return nil
		}, "SELECT game, score, steps, outcome, width, height, start_score FROM scores WHERE run_id = 'a' ORDER BY game")
	}))
	equal(t, "the view", viewed, want)
}

func TestCurvesMatchTheGames(t *testing.T) {
	s := newStore(t)
	equal(t, "an empty curve", must(s.Curve(ctx, addRun(s, "empty").ID, 10)), []runs.CurvePoint{})
	for _, games := range []int{30, 1024, 70_001} {
		run := addRun(s, fmt.Sprint(games))
		all := fill(s, run, games, games/8)
		for _, points := range []int{1, 2, 4, 7, 16, 60, 273, 500, 2000} {
			curve := must(s.Curve(ctx, run.ID, points))
			if len(curve) > points || len(curve) < min(points, games/2)/2 {
				t.Errorf("%d games: asked for %d points and got %d", games, points, len(curve))
			}
			rest := all
			for _, got := range curve {
				want, total := runs.CurvePoint{Min: math.MaxInt}, 0
				for ; len(rest) > 0 && rest[0].Game <= got.Games; rest = rest[1:] {
					if g := rest[0]; g.StartScore == 0 && g.Height == 20 {
						total += g.Score
						want.Games, want.Steps, want.Count = g.Game, g.RunSteps, want.Count+1
						want.Min, want.Max = min(want.Min, g.Score), max(want.Max, g.Score)
					}
				}
				want.Mean, want.Seconds = float64(total)/float64(want.Count), float64(want.Steps)/1000
				if got.Seconds = math.Round(got.Seconds*1000) / 1000; got != want {
					t.Fatalf("%d games in %d points: got %+v, want %+v", games, points, got, want)
				}
			}
			for _, g := range rest {
				if g.StartScore == 0 && g.Height == 20 {
					t.Fatalf("%d games in %d points: game %d is left out", games, points, g.Game)
				}
			}
		}
	}
}

func TestACurveOfFewPointsIsEven(t *testing.T) {
	s := newStore(t)
	for _, games := range []int{300, 5000, 70_001} {
		run := addRun(s, fmt.Sprint(games))
		fill(s, run, games, games/8)
		for _, points := range []int{2, 3, 5} {
			curve := must(s.Curve(ctx, run.ID, points))
			equal(t, "points", len(curve), points)
			for i, point := range curve {
				if share := float64(point.Games) / float64(games); math.Abs(share-float64(i+1)/float64(points)) > 0.03 {
					t.Errorf("%d games in %d points: point %d ends at game %d", games, points, i, point.Games)
				}
			}
		}
	}
}
