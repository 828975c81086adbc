package api

import (
	"bufio"
	"encoding/csv"
	"net/http"
	"strings"
)

// newCSV begins a table. Nothing is sent until the buffer fills, so an early
// error can still be answered with a problem.
func newCSV(w http.ResponseWriter, filename string, columns ...string) *csv.Writer {
	w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	offerAs(w, filename)
	table := csv.NewWriter(bufio.NewWriterSize(w, 64<<10))
	// The writer keeps its error for finishCSV.
	_ = table.Write(columns)
	return table
}

func finishCSV(table *csv.Writer) error {
	table.Flush()
	return table.Error()
}

// asText keeps a spreadsheet from taking a user's text for a formula.
func asText(text string) string {
	if strings.IndexAny(text, "\t\r\n") == 0 || strings.IndexAny(strings.TrimSpace(text), "=+-@＝＋－＠") == 0 {
		return "'" + text
	}
	return text
}
