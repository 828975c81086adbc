package cli

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"os"
	"strconv"

	"github.com/spf13/cobra"
)

const tablePoints = 20

type diagnostics struct {
	Points []struct {
		Steps, Games int64
		Loss         *float64
		TDError      *float64 `json:"td_error"`
		MeanQ        *float64 `json:"mean_q"`
		Epsilon      *float64
		LearningRate *float64 `json:"learning_rate"`
	}
}

func (a *app) diagnosticsCommand() *cobra.Command {
	var points int
	var asCSV bool
	command := &cobra.Command{
		Use:     "diagnostics RUN",
		Short:   "Show loss, TD error, mean Q, epsilon and learning rate over a run",
		Example: "  snakeq diagnostics RUN\n  snakeq diagnostics RUN --csv > run.csv",
		Args:    arguments(1, 1),
	}
	command.RunE = a.withClient(existingOnly, func(ctx context.Context, c *client, args []string) error {
		if asCSV && a.json {
			return usageError{errors.New("choose one of --csv and --json")}
		}
		query := url.Values{}
		if command.Flags().Changed("points") {
			query.Set("points", strconv.Itoa(points))
		} else if !asCSV && !a.json {
			query.Set("points", strconv.Itoa(tablePoints))
		}
		path := route("/runs/%s/diagnostics", args[0]) + "?"
		if asCSV {
			query.Set("format", "csv")
			return c.stream(ctx, http.MethodGet, path+query.Encode(), nil, os.Stdout)
		}
		return showReply[diagnostics](ctx, a, c, http.MethodGet, path+query.Encode(), nil)
	})
	command.Flags().IntVar(&points, "points", 0, "The most rows to print: 20 in a table and 500 otherwise, if not given.")
	command.Flags().BoolVar(&asCSV, "csv", false, "Print CSV.")
	return command
}

func (d diagnostics) String() string {
	rows := table{{"STEPS", "GAMES", "LOSS", "TD ERROR", "MEAN Q", "EPSILON", "LEARNING RATE"}}
	for _, p := range d.Points {
		rows.add(count(p.Steps), count(p.Games), optional(measure, p.Loss), optional(measure, p.TDError), optional(measure, p.MeanQ),
			optional(measure, p.Epsilon), optional(measure, p.LearningRate))
	}
	return rows.String()
}
