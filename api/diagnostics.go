package api

import (
	"context"
	"net/http"
	"strconv"

	"github.com/snakeq/snakeq/engine/runs"
)

func (s *server) getDiagnostics(w http.ResponseWriter, r *http.Request) error {
	q := queryOf(r)
	most, format := int(q.whole("points", runs.DefaultCurvePoints, 1, runs.MaxCurvePoints)), q.format("json", "csv")
	if q.err != nil {
		return q.err
	}
	if format == "json" {
		return s.replyInTurn(w, r, func(ctx context.Context) (any, error) {
			points, err := s.engine.Runs.Diagnostics(ctx, pathID(r), most)
			return map[string]any{"points": points}, err
		})
	}
	points, err := s.engine.Runs.Diagnostics(r.Context(), pathID(r), most)
	if err != nil {
		return err
	}
	table := newCSV(w, pathID(r)+"-diagnostics.csv", "steps", "games", "loss", "td_error", "mean_q", "epsilon", "learning_rate", "transitions")
	for _, p := range points {
		row := []string{strconv.FormatInt(p.Steps, 10), strconv.FormatInt(p.Games, 10)}
		for _, value := range []float64{p.Loss, p.TDError, p.MeanQ, p.Epsilon, p.LearningRate} {
			row = append(row, strconv.FormatFloat(value, 'g', -1, 64))
		}
		if err := table.Write(append(row, strconv.FormatInt(p.Rows, 10))); err != nil {
			return err
		}
	}
	return finishCSV(table)
}
