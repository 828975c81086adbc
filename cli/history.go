package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"

	"github.com/spf13/cobra"

	"github.com/snakeq/snakeq/engine/eval"
	"github.com/snakeq/snakeq/engine/runs"
)

func (a *app) scoresCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "scores RUN",
		Short: "Print the score of every training game",
		Long:  "Print the score of every training game: as CSV, or with --json as one object a line.",
		Args:  arguments(1, 1),
		RunE: a.withClient(existingOnly, func(ctx context.Context, c *client, args []string) error {
			path := route("/runs/%s/scores", args[0])
			if !a.json {
				return c.stream(ctx, http.MethodGet, path+"?format=csv", nil, os.Stdout)
			}
			return printScoreLines(ctx, c, path)
		}),
	}
}

func printScoreLines(ctx context.Context, c *client, path string) error {
	for after := new(int64); after != nil; {
		page, err := call[struct {
			Scores    []json.RawMessage `json:"scores"`
			NextAfter *int64            `json:"next_after"`
		}](ctx, c, http.MethodGet, fmt.Sprintf("%s?limit=10000&after=%d", path, *after), nil)
		if err != nil {
			return err
		}
		var lines []byte
		for _, score := range page.value.Scores {
			lines = append(append(lines, score...), '\n')
		}
		if _, err := os.Stdout.Write(lines); err != nil {
			return err
		}
		after = page.value.NextAfter
	}
	return nil
}

func (a *app) checkpointsCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "checkpoints RUN",
		Short: "List a run's checkpoints",
		Long: "List a run's checkpoints with their evaluations. A predicted Q-value well above the discounted return " +
			"that was really earned is overestimation.",
		Args: arguments(1, 1),
		RunE: a.withClient(existingOnly, func(ctx context.Context, c *client, args []string) error {
			list, err := call[struct{ Checkpoints []runs.Checkpoint }](ctx, c, http.MethodGet, route("/runs/%s/checkpoints", args[0]), nil)
			if err != nil {
				return err
			}
			return a.show(list, checkpointTable(args[0], list.value.Checkpoints))
		}),
	}
}

func checkpointTable(runID string, checkpoints []runs.Checkpoint) string {
	rows := table{{"POLICY", "GAMES", "STEPS", "TIME", "PREDICTED Q", "EARNED RETURN", "EVALUATION"}}
	for _, checkpoint := range checkpoints {
		result, figures := meanAndWins(checkpoint.Evaluation), cmp.Or(checkpoint.Evaluation, &eval.Evaluation{})
		if checkpoint.Best {
			result += " (best)"
		}
		rows.add(fmt.Sprintf("%s@%d", runID, checkpoint.Number), count(checkpoint.Games), count(checkpoint.Steps), duration(checkpoint.Seconds),
			optional(measure, figures.PredictedQ), optional(measure, figures.EarnedReturn), result)
	}
	return rows.String()
}

func evaluationOf(checkpoint *runs.Checkpoint) *eval.Evaluation {
	if checkpoint == nil {
		return nil
	}
	return checkpoint.Evaluation
}

func meanAndWins(e *eval.Evaluation) string {
	if e == nil {
		return "-"
	}
	return fmt.Sprintf("%s, %s wins in %s games", meanScore(e.MeanScore), percent(e.WinRate), count(e.Games))
}
