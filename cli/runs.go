package cli

import (
	"cmp"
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
	var limit uint32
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
	command.Flags().StringVar(&search, "search", "", "only runs whose name, id or preset contains this `text`")
	command.Flags().Uint32Var(&limit, "limit", 0, "the most runs to list, if not all")
	return command
}

func (a *app) listRuns(ctx context.Context, c *client, query url.Values, limit int) error {
	listed, err := listPages[runs.Run](ctx, c, "runs", query, limit)
	if err != nil {
		return err
	}
	rows := table{{"ID", "PRESET", "STATUS", "DONE", "GAMES", "TIME", "BEST EVALUATION", "NAME"}}
	for _, entry := range listed {
		run := entry.value
		rows.add(run.ID, run.Config.Preset, statusAndPlace(run), percentDone(run.Progress), count(run.Games), duration(run.Seconds),
			meanAndWins(evaluationOf(run.BestEvaluation)), run.Name)
	}
	return a.show(object{"runs": listed}, rows.String())
}

func statusAndPlace(run runs.Run) string {
	switch {
	case waitsForWorker(run):
		return "queued, waiting for a worker"
	case run.Worker != nil:
		return fmt.Sprintf("%s on %s", run.Status, *run.Worker)
	}
	return string(run.Status)
}

func waitsForWorker(run runs.Run) bool {
	return run.WaitingFor != nil && *run.WaitingFor == runs.ForWorker
}

// listPages gathers up to limit of the runs or the sweeps, or all of them if it is 0.
func listPages[T any](ctx context.Context, c *client, noun string, query url.Values, limit int) ([]reply[T], error) {
	limit, listed := cmp.Or(limit, math.MaxInt), []reply[T]{}
	for len(listed) < limit {
		query.Set("limit", strconv.Itoa(min(runs.MaxPageSize, limit-len(listed))))
		page, err := call[struct {
			Runs, Sweeps []reply[T]
			NextAfter    string `json:"next_after"`
		}](ctx, c, http.MethodGet, "/"+noun+"?"+query.Encode(), nil)
		if err != nil {
			return nil, err
		}
		listed = append(append(listed, page.value.Runs...), page.value.Sweeps...)
		if page.value.NextAfter == "" {
			break
		}
		query.Set("after", page.value.NextAfter)
	}
	return listed, nil
}

func (a *app) showRun(ctx context.Context, c *client, id string) error {
	result, err := call[runs.Run](ctx, c, http.MethodGet, route("/runs/%s", id), nil)
	if err != nil {
		return err
	}
	run := result.value
	rows := table{{"Run", run.ID}, {"Name", run.Name}, {"Status", describeStatus(run)}}
	if run.Error != nil {
		rows.add("Error", *run.Error)
	}
	rows.add("Created", run.CreatedAt.Local().Format(time.DateTime))
	rows.add("Trained", fmt.Sprintf("%s games, %s steps, %s", count(run.Games), count(run.Steps), duration(run.Seconds)))
	rows.add("Training scores", fmt.Sprintf("recent mean %.1f, best %d", run.MeanScore, run.BestScore))
	rows.add("Latest evaluation", meanAndWins(evaluationOf(run.LatestEvaluation)))
	rows.add("Best evaluation", meanAndWins(evaluationOf(run.BestEvaluation)))
	if run.Test != nil {
		rows.add("Test of the best", meanAndWins(run.Test.Best))
		rows.add("Test of the final weights", meanAndWins(run.Test.Final))
	}
	return a.show(result, rows.String()+"\n"+settingsTable(run.Config).String())
}

func describeStatus(run runs.Run) string {
	text := fmt.Sprintf("%s, %s", run.Status, percentDone(run.Progress))
	if !run.Status.Ended() {
		text += ", " + runJob{run}.activity()
	}
	return text
}

func (a *app) stopCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "stop RUN|SWEEP",
		Short: "Stop a run or a sweep, so that it can be resumed later",
		Args:  arguments(1, 1),
		RunE: a.withClient(existingOnly, func(ctx context.Context, c *client, args []string) error {
			if isSweep(args[0]) {
				return showReply[sweepJob](ctx, a, c, http.MethodPost, jobPath(args[0])+"/stop", nil)
			}
			return showReply[runJob](ctx, a, c, http.MethodPost, jobPath(args[0])+"/stop", nil)
		}),
	}
}

func (a *app) deleteCommand() *cobra.Command {
	return a.deletion("delete RUN|SWEEP", "Delete a run with its scores and checkpoints, or a sweep with its runs", jobPath)
}

func (a *app) deletion(use, short string, pathOf func(name string) string) *cobra.Command {
	return &cobra.Command{
		Use:   use,
		Short: short,
		Args:  arguments(1, 1),
		RunE: a.withClient(existingOnly, func(ctx context.Context, c *client, args []string) error {
			if _, err := c.send(ctx, http.MethodDelete, pathOf(args[0]), nil); err != nil {
				return err
			}
			return a.show(object{"deleted": args[0]}, "Deleted "+printable(args[0])+".\n")
		}),
	}
}
