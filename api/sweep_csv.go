package api

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"

	"github.com/snakeq/snakeq/engine/eval"
	"github.com/snakeq/snakeq/engine/sweeps"
)

// resultColumns describe the best checkpoints and, after "final_", the final weights. New ones go last.
var resultColumns = []string{
	"evaluated", "mean_score", "mean_score_ci95_low", "mean_score_ci95_high", "win_rate", "beats_next",
	"mean_steps_to_win", "predicted_q", "earned_return",
}

func resultCells(r *sweeps.Result) []string {
	low, high := intervalCells(r.MeanScoreCI95)
	return []string{
		strconv.Itoa(r.Evaluated), numberCell(r.MeanScore), low, high, numberCell(r.WinRate), strconv.FormatBool(r.BeatsNext),
		numberCell(r.MeanStepsToWin), numberCell(r.PredictedQ), numberCell(r.EarnedReturn),
	}
}

func writeRanking(w http.ResponseWriter, sweep sweeps.Sweep) error {
	settings := slices.Sorted(maps.Keys(sweep.Grid))
	header := slices.Concat([]string{"sweep", "rank"}, settings, resultColumns, []string{"failed", "judged_on"})
	for _, column := range resultColumns {
		header = append(header, "final_"+column)
	}
	table := newCSV(w, sweep.ID+".csv", header...)
	for _, entry := range sweep.Ranking {
		row := []string{asText(sweep.Name), strconv.Itoa(entry.Rank)}
		for _, name := range settings {
			row = append(row, settingCell(entry.Settings[name]))
		}
		row = slices.Concat(row, resultCells(&entry.Result), []string{strconv.Itoa(entry.Failed), string(sweep.JudgedOn)},
			resultCells(cmp.Or(entry.Final, &sweeps.Result{})))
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

func intervalCells(interval *eval.Interval) (low, high string) {
	if interval == nil {
		return "", ""
	}
	return numberCell(&interval[0]), numberCell(&interval[1])
}

func numberCell(number *float64) string {
	if number == nil {
		return ""
	}
	return strconv.FormatFloat(*number, 'f', -1, 64)
}
