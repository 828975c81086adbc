package runs

import (
	"context"
	"time"

	"github.com/snakeq/snakeq/engine/dqn"
	"github.com/snakeq/snakeq/engine/eval"
	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/snake"
)

// Sizes of a page of scores and of a curve.
const (
	DefaultScorePage   = 1000
	MaxScorePage       = 10_000
	DefaultCurvePoints = 500
	MaxCurvePoints     = 2000
)

// Score is the result of one training game.
type Score struct {
	Game       int64         `json:"game"`
	Score      int           `json:"score"`
	Steps      int           `json:"steps"`
	Outcome    snake.Outcome `json:"outcome"`
	Width      int           `json:"width"`
	Height     int           `json:"height"`
	StartScore int           `json:"start_score,omitzero"` // above 0 if the game began midway
}

// ScorePage is a page of scores, in the order played.
type ScorePage struct {
	Scores    []Score `json:"scores"`
	NextAfter *int64  `json:"next_after"`
}

// CurvePoint sums up a stretch of a run, by its whole games on the target board.
// Games, Steps and Seconds are the run's totals when the last of them ended.
type CurvePoint struct {
	Games   int64   `json:"games"`
	Steps   int64   `json:"steps"`
	Seconds float64 `json:"seconds"`
	Count   int64   `json:"count"`
	Mean    float64 `json:"mean"`
	Min     int     `json:"min"`
	Max     int     `json:"max"`
}

// Checkpoint describes weights that were saved during a run.
type Checkpoint struct {
	Number     int              `json:"number"`
	Games      int64            `json:"games"`
	Steps      int64            `json:"steps"`
	Seconds    float64          `json:"seconds"`
	CreatedAt  time.Time        `json:"created_at"`
	Best       bool             `json:"best"`
	Evaluation *eval.Evaluation `json:"evaluation,omitzero"`
}

// Scores returns the games that follow game number after.
func (s *Scheduler) Scores(ctx context.Context, id string, after int64, limit int) (page ScorePage, err error) {
	if after < 0 {
		return page, fault.Invalidf("after", "after must be a game's number or 0, not %d", after)
	}
	if limit, err = Bounded("limit", limit, DefaultScorePage, MaxScorePage); err != nil {
		return page, err
	}
	page.Scores, err = s.store.Scores(ctx, id, after, limit+1)
	if len(page.Scores) > limit {
		page.Scores = page.Scores[:limit]
		page.NextAfter = new(page.Scores[limit-1].Game)
	}
	return page, err
}

// EachScore visits the games that follow game number after, up to the last that was stored when it began.
// It reads a page at a time, so a slow visitor holds nothing in the database.
func (s *Scheduler) EachScore(ctx context.Context, id string, after int64, visit func(Score) error) error {
	run, err := s.Run(ctx, id)
	if err != nil {
		return err
	}
	for after < run.Games {
		limit := min(MaxScorePage, run.Games-after)
		page, err := s.Scores(ctx, id, after, int(limit))
		if err != nil {
			return err
		}
		for _, score := range page.Scores {
			if err := visit(score); err != nil {
				return err
			}
		}
		after += limit
	}
	return nil
}

// Curve returns at most the given number of points, evenly spaced by game across the whole run.
func (s *Scheduler) Curve(ctx context.Context, id string, points int) ([]CurvePoint, error) {
	points, err := Bounded("points", points, DefaultCurvePoints, MaxCurvePoints)
	if err != nil {
		return nil, err
	}
	return s.store.Curve(ctx, id, points)
}

// Diagnostics returns at most the given number of points, across the whole run.
func (s *Scheduler) Diagnostics(ctx context.Context, id string, points int) ([]dqn.Diagnostics, error) {
	points, err := Bounded("points", points, DefaultCurvePoints, MaxCurvePoints)
	if err != nil {
		return nil, err
	}
	stored, err := s.store.Diagnostics(ctx, id)
	return mergeDiagnostics(stored, points), err
}

// mergeDiagnostics joins the points that fall into each of that many equal spans of moves, if there are too many.
func mergeDiagnostics(points []dqn.Diagnostics, most int) []dqn.Diagnostics {
	merged := []dqn.Diagnostics{}
	if len(points) <= most {
		return append(merged, points...)
	}
	width := (points[len(points)-1].Steps-1)/int64(most) + 1
	for _, point := range points {
		if last := len(merged) - 1; last >= 0 && (merged[last].Steps-1)/width == (point.Steps-1)/width {
			merged[last].Merge(point)
		} else {
			merged = append(merged, point)
		}
	}
	return merged
}

// Checkpoints returns the checkpoints that thinning has kept, oldest first.
func (s *Scheduler) Checkpoints(ctx context.Context, id string) ([]Checkpoint, error) {
	return s.store.Checkpoints(ctx, id)
}
