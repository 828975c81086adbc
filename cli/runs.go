package cli

import (
	"context"
	"fmt"
	"math"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/snakeq/snakeq/engine/runs"
)

func (a *app) runsCommand() *cobra.Command {
	var status, search string
	var limit uint
	command := &cobra.Command{
		Use:   "runs [RUN]",
		Short: "List runs, newest first, or show one",
		Args:  arguments(0, 1),
		RunE: a.withClient(existingOnly, func(ctx context.Context, c *client, args []string) error {
			if len(args) == 1 {
				return a.showRun(ctx, c, args[0])
			}
			query := url.Values{}
			for name, value := range map[string]string{"status": status, "q": search} {
				if value != "" {
					query.Set(name, value)
				}
			}
			return a.listRuns(ctx, c, query, int(limit))
		}),
	}
	command.Flags().StringVar(&status, "status", "", "only runs that are queued, running, stopped, completed or failed")
	command.Flags().StringVar(&search, "search", "", "only runs whose name or id contains this `text`")
	command.Flags().UintVar(&limit, "limit", 0, "the most runs to list, if not all")
	return command
}

func (a *app) listRuns(ctx context.Context, c *client, query url.Values, limit int) error {
	if limit <= 0 {
		limit = math.MaxInt
	}
	listed := []reply[runs.Run]{}
	for len(listed) < limit {
		query.Set("limit", strconv.Itoa(min(runs.MaxPageSize, limit-len(listed))))
		page, err := call[struct {
			Runs      []reply[runs.Run] `json:"runs"`
			NextAfter string            `json:"next_after"`
		}](ctx, c, http.MethodGet, "/runs?"+query.Encode(), nil)
		if err != nil {
			return err
		}
		listed = append(listed, page.value.Runs...)
		if page.value.NextAfter == "" {
			break
		}
		query.Set("after", page.value.NextAfter)
	}

	rows := table{{"ID", "PRESET", "STATUS", "DONE", "GAMES", "TIME", "BEST EVALUATION", "NAME"}}
	for _, entry := range listed {
		run := entry.value
		rows.add(run.ID, run.Config.Preset, run.Status, progress(run), count(run.Games), duration(run.Seconds),
			meanAndWins(run.BestEvaluation), run.Name)
	}
	return a.show(object{"runs": listed}, rows.String())
}

func (a *app) showRun(ctx context.Context, c *client, id string) error {
	result, err := call[runs.Run](ctx, c, http.MethodGet, route("/runs/%s", id), nil)
	if err != nil {
		return err
	}
	run := result.value
	rows := table{{"Run", run.ID}, {"Name", run.Name}, {"Status", fmt.Sprintf("%s, %s", run.Status, progress(run))}}
	if run.Error != nil {
		rows.add("Error", *run.Error)
	}
	rows.add("Created", run.CreatedAt.Local().Format(time.DateTime))
	rows.add("Trained", fmt.Sprintf("%s games, %s steps, %s", count(run.Games), count(run.Steps), duration(run.Seconds)))
	rows.add("Training scores", fmt.Sprintf("recent mean %.1f, best %d", run.MeanScore, run.BestScore))
	rows.add("Latest evaluation", meanAndWins(run.LatestEvaluation))
	rows.add("Best evaluation", meanAndWins(run.BestEvaluation))
	return a.show(result, rows.String()+"\n"+settingsTable(run.Config).String())
}

func (a *app) stopCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "stop RUN",
		Short: "Stop a run, so that it can be resumed later",
		Args:  arguments(1, 1),
		RunE: a.withClient(existingOnly, func(ctx context.Context, c *client, args []string) error {
			run, err := call[runs.Run](ctx, c, http.MethodPost, route("/runs/%s/stop", args[0]), nil)
			if err != nil {
				return err
			}
			return a.show(run, describeOutcome(run.value))
		}),
	}
}

func (a *app) deleteCommand() *cobra.Command {
	return a.deletion("delete RUN", "Delete a run with its scores and checkpoints", "/runs/%s")
}

func (a *app) deletion(use, short, path string) *cobra.Command {
	return &cobra.Command{
		Use:   use,
		Short: short,
		Args:  arguments(1, 1),
		RunE: a.withClient(existingOnly, func(ctx context.Context, c *client, args []string) error {
			if _, err := c.send(ctx, http.MethodDelete, route(path, args[0]), nil); err != nil {
				return err
			}
			return a.show(object{"deleted": args[0]}, "Deleted "+printable(args[0])+".\n")
		}),
	}
}
