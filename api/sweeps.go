package api

import (
	"context"
	"maps"
	"net/http"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"

	"github.com/snakeq/snakeq/engine/sweeps"
)

func (s *server) createSweep(w http.ResponseWriter, r *http.Request) error {
	var request sweepRequest
	if err := readRequest(w, r, &request); err != nil {
		return err
	}
	spec, err := s.resolveSweep(r.Context(), request)
	if err != nil {
		return err
	}
	sweep, err := s.engine.Sweeps.Create(r.Context(), spec)
	if err != nil {
		return err
	}
	return replyCreated(w, "/sweeps/"+sweep.ID, sweep)
}

func (s *server) listSweeps(w http.ResponseWriter, r *http.Request) error {
	q := queryOf(r)
	limit := q.pageLimit()
	if q.err != nil {
		return q.err
	}
	return s.replyInTurn(w, r, func(ctx context.Context) (any, error) { return s.engine.Sweeps.List(ctx, q.Get("after"), limit) })
}

func (s *server) getSweep(w http.ResponseWriter, r *http.Request) error {
	q := queryOf(r)
	format := q.format("json", "csv")
	if q.err != nil {
		return q.err
	}
	sweep, err := s.engine.Sweeps.Sweep(r.Context(), pathID(r))
	if err == nil && format == "csv" {
		return writeRanking(w, sweep)
	}
	return reply(w, sweep, err)
}

func (s *server) stopSweep(w http.ResponseWriter, r *http.Request) error {
	if err := readNoFields(w, r); err != nil {
		return err
	}
	sweep, err := s.engine.Sweeps.Stop(r.Context(), pathID(r))
	return reply(w, sweep, err)
}

func (s *server) resumeSweep(w http.ResponseWriter, r *http.Request) error {
	if err := readNoFields(w, r); err != nil {
		return err
	}
	sweep, err := s.engine.Sweeps.Resume(r.Context(), pathID(r))
	return reply(w, sweep, err)
}

func (s *server) deleteSweep(w http.ResponseWriter, r *http.Request) error {
	return replyDeleted(w, s.engine.Sweeps.Delete(r.Context(), pathID(r)))
}

func writeRanking(w http.ResponseWriter, sweep sweeps.Sweep) error {
	settings := slices.Sorted(maps.Keys(sweep.Grid))
	table := newCSV(w, sweep.ID+".csv", slices.Concat([]string{"sweep", "rank"}, settings,
		[]string{"evaluated", "mean_score", "mean_score_ci95_low", "mean_score_ci95_high", "win_rate", "beats_next"})...)
	for _, entry := range sweep.Ranking {
		row := []string{asText(sweep.Name), strconv.Itoa(entry.Rank)}
		for _, name := range settings {
			row = append(row, settingCell(entry.Settings[name]))
		}
		var low, high *float64
		if interval := entry.MeanScoreCI95; interval != nil {
			low, high = &interval[0], &interval[1]
		}
		row = append(row, strconv.Itoa(entry.Evaluated), numberCell(entry.MeanScore), numberCell(low), numberCell(high),
			numberCell(entry.WinRate), strconv.FormatBool(entry.BeatsNext))
		if err := table.Write(row); err != nil {
			return err
		}
	}
	return finishCSV(table)
}

func settingCell(value any) string {
	if text, ok := value.(string); ok {
		return asText(text)
	}
	// Settings were read from JSON, so they always encode.
	written, _ := json.Marshal(value)
	return string(written)
}

func numberCell(number *float64) string {
	if number == nil {
		return ""
	}
	return strconv.FormatFloat(*number, 'f', -1, 64)
}
