package store

import (
	"context"
	"database/sql"

	"github.com/snakeq/snakeq/engine/curriculum"
	"github.com/snakeq/snakeq/engine/runs"
)

// rollupSpans are the sizes, in games, of the stored sums. Each is a multiple of the one before, and close
// enough to it that a curve reads only a few rows for each point. Finer curves come from the games themselves.
var rollupSpans = []int64{1 << 8, 1 << 10, 1 << 12, 1 << 14, 1 << 16, 1 << 19}

// sum covers some games that count, and says where the run stood after the last of them.
type sum struct {
	count, total    int64
	lowest, highest int
	games           int64
	runs.Clock
}

// buckets gathers sums, which arrive in the order played, into stretches of span games.
type buckets struct {
	span int64
	sums []sum
	end  int64 // the last game of the stretch that is being filled
}

func (b *buckets) add(more sum) {
	if more.games > b.end {
		b.sums, b.end = append(b.sums, more), roundUp(more.games, b.span)
		return
	}
	s := &b.sums[len(b.sums)-1]
	s.count, s.total = s.count+more.count, s.total+more.total
	s.lowest, s.highest = min(s.lowest, more.lowest), max(s.highest, more.highest)
	s.games, s.Clock = more.games, more.Clock
}

// addGames adds those of the games that count. They were played between two moments.
func (b *buckets) addGames(run *runs.Run, scores []curriculum.Score, from, to runs.Clock) {
	for i := range scores {
		if s := &scores[i]; run.Counts(s.Width, s.Height, s.StartScore) {
			b.add(sum{1, int64(s.Score), s.Score, s.Score, s.Game, between(from, to, s.RunSteps)})
		}
	}
}

func roundUp(n, multiple int64) int64 { return (n + multiple - 1) / multiple * multiple }

func rollUp(batch *runs.Batch) []buckets {
	levels := make([]buckets, len(rollupSpans))
	for i, span := range rollupSpans {
		levels[i].span = span
		if i == 0 {
			levels[i].addGames(&batch.Run, batch.Scores, batch.Since, batch.Until())
			continue
		}
		for _, finer := range levels[i-1].sums {
			levels[i].add(finer)
		}
	}
	return levels
}

func addRollups(tx *sql.Tx, id string, levels []buckets) error {
	upsert, err := tx.Prepare(`INSERT INTO score_rollups (run_id, span, bucket, count, total, lowest, highest, games, steps, seconds)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
		ON CONFLICT DO UPDATE SET count = count + excluded.count, total = total + excluded.total,
			lowest = min(lowest, excluded.lowest), highest = max(highest, excluded.highest),
			games = excluded.games, steps = excluded.steps, seconds = excluded.seconds`)
	if err != nil {
		return err
	}
	defer upsert.Close()
	for _, level := range levels {
		for _, s := range level.sums {
			if _, err := upsert.Exec(id, level.span, (s.games-1)/level.span, s.count, s.total, s.lowest, s.highest, s.games, s.Steps, s.Seconds); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Store) Curve(ctx context.Context, id string, points int) ([]runs.CurvePoint, error) {
	var curve buckets
	err := s.readRun(ctx, id, func(tx *sql.Tx, run *runs.Run) error {
		gamesInEach := func(points int) int64 { return roundUp(run.Games, int64(points)) / int64(points) }
		curve.span = gamesInEach(points)
		// A point is whole stored sums, so a few points are even only if each is made of many.
		stored := coarsestSpanWithin(gamesInEach(max(points, runs.DefaultCurvePoints)))
		if stored == 0 {
			return eachChunk(tx, id, 0, run.Games, func(c *chunk, scores []curriculum.Score) { curve.addGames(run, scores, c.first, c.last) })
		}
		curve.span = roundUp(curve.span, stored)
		return eachRow(tx, func(rows *sql.Rows) error {
			var s sum
			err := rows.Scan(&s.count, &s.total, &s.lowest, &s.highest, &s.games, &s.Steps, &s.Seconds)
			if err == nil {
				curve.add(s)
			}
			return err
		}, "SELECT count, total, lowest, highest, games, steps, seconds FROM score_rollups WHERE run_id = ? AND span = ? ORDER BY bucket", id, stored)
	})
	result := make([]runs.CurvePoint, len(curve.sums))
	for i, s := range curve.sums {
		result[i] = runs.CurvePoint{
			Games: s.games, Steps: s.Steps, Seconds: s.Seconds,
			Count: s.count, Mean: float64(s.total) / float64(s.count), Min: s.lowest, Max: s.highest,
		}
	}
	return result, err
}

// coarsestSpanWithin returns the stored span for points of that many games, or 0 if the finest is too coarse.
// It accepts down to half the points that were asked for.
func coarsestSpanWithin(games int64) (span int64) {
	for _, candidate := range rollupSpans {
		if candidate <= games || span == 0 && candidate <= 2*games {
			span = candidate
		}
	}
	return span
}
