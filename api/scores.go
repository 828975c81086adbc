package api

import (
	"context"
	"errors"
	"math"
	"net/http"
	"strconv"

	"github.com/snakeq/snakeq/engine/runs"
)

func (s *server) listScores(w http.ResponseWriter, r *http.Request) error {
	q := queryOf(r)
	asCSV := q.format("json", "csv") == "csv"
	omittedLimit := int64(runs.DefaultScorePage)
	if asCSV {
		omittedLimit = math.MaxInt64
	}
	after, limit := q.whole("after", 0, 0, math.MaxInt64), q.whole("limit", omittedLimit, 1, runs.MaxScorePage)
	if q.err != nil {
		return q.err
	}
	if asCSV {
		return s.streamScores(w, r, after, limit)
	}
	return s.replyInTurn(w, r, func(ctx context.Context) (any, error) { return s.engine.Runs.Scores(ctx, pathID(r), after, int(limit)) })
}

var errEnoughScores = errors.New("the limit is reached")

func (s *server) streamScores(w http.ResponseWriter, r *http.Request, after, limit int64) error {
	table := newCSV(w, pathID(r)+"-scores.csv", "game", "score", "steps", "outcome", "width", "height", "start_score")
	err := s.engine.Runs.EachScore(r.Context(), pathID(r), after, func(score runs.Score) error {
		if limit--; limit < 0 {
			return errEnoughScores
		}
		return table.Write([]string{
			strconv.FormatInt(score.Game, 10), strconv.Itoa(score.Score), strconv.Itoa(score.Steps), score.Outcome.String(),
			strconv.Itoa(score.Width), strconv.Itoa(score.Height), strconv.Itoa(score.StartScore),
		})
	})
	if err != nil && !errors.Is(err, errEnoughScores) {
		return err
	}
	return finishCSV(table)
}

func (s *server) getCurve(w http.ResponseWriter, r *http.Request) error {
	q := queryOf(r)
	most := q.whole("points", runs.DefaultCurvePoints, 1, runs.MaxCurvePoints)
	if q.err != nil {
		return q.err
	}
	return s.replyInTurn(w, r, func(ctx context.Context) (any, error) {
		points, err := s.engine.Runs.Curve(ctx, pathID(r), int(most))
		return map[string]any{"points": points}, err
	})
}
