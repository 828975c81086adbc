package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"

	"github.com/spf13/cobra"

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
		Args:  arguments(1, 1),
		RunE: a.withClient(existingOnly, func(ctx context.Context, c *client, args []string) error {
			list, err := call[struct{ Checkpoints []runs.Checkpoint }](ctx, c, http.MethodGet, route("/runs/%s/checkpoints", args[0]), nil)
			if err != nil {
				return err
			}
			rows := table{{"POLICY", "GAMES", "STEPS", "TIME", "EVALUATION"}}
			for _, checkpoint := range list.value.Checkpoints {
				result := meanAndWins(&checkpoint)
				if checkpoint.Best {
					result += " (best)"
				}
				rows.add(fmt.Sprintf("%s@%d", args[0], checkpoint.Number), count(checkpoint.Games), count(checkpoint.Steps),
					duration(checkpoint.Seconds), result)
			}
			return a.show(list, rows.String())
		}),
	}
}
