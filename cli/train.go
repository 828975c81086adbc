package cli

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/runs"
)

// training is what `train` and `resume` share: the request that sets a run going, and how to follow it.
type training struct {
	*app
	body       object
	detach     bool
	finalGames uint
}

func (a *app) newTraining(command *cobra.Command) *training {
	t := &training{app: a, body: object{}}
	command.Flags().SortFlags = false
	command.Flags().BoolVar(&t.detach, "detach", false, "Print the run's id and leave it training on the server.")
	command.Flags().UintVar(&t.finalGames, "final-games", 200, "Fresh games in the closing evaluation; 0 for none.")
	return t
}

func (a *app) trainCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "train",
		Short: "Train an agent, then evaluate it",
		Long: `Train an agent, then evaluate its best checkpoint on fresh games. Ctrl-C stops the run and loses nothing.

Settings that are not given come from the preset: see 'snakeq presets'.`,
		Example: "  snakeq train\n  snakeq train --preset classic --max-games 300 --seed 1\n  snakeq train --width 10 --height 10 --hidden 64,64",
		Args:    cobra.NoArgs,
	}
	t := a.newTraining(command)
	addFields(command.Flags(), t.body, config.Setting{Name: "name", Type: "string", Doc: "A label for the run."})
	addFields(command.Flags(), t.body, config.Settings()...)
	command.RunE = a.withClient(mayCreate, func(ctx context.Context, c *client, _ []string) error {
		return t.run(ctx, c, "/runs")
	})
	return command
}

func (a *app) resumeCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "resume RUN",
		Short:   "Continue a run exactly where it ended",
		Long:    "Continue a run exactly where it ended. A completed run needs a larger budget, counted from its start.",
		Example: "  snakeq resume RUN --max-games 600",
		Args:    arguments(1, 1),
	}
	t := a.newTraining(command)
	addFields(command.Flags(), t.body, configSettings("max_games", "max_steps")...)
	command.RunE = a.withClient(existingOnly, func(ctx context.Context, c *client, args []string) error {
		return t.run(ctx, c, route("/runs/%s/resume", args[0]))
	})
	return command
}

func (t *training) run(ctx context.Context, c *client, startPath string) error {
	if t.detach && c.local {
		return errors.New("--detach needs a running server: start one with `snakeq serve`")
	}
	// Ctrl-C must not cut off the reply that says which run to stop.
	uninterrupted := context.WithoutCancel(ctx)
	run, err := call[runs.Run](uninterrupted, c, http.MethodPost, startPath, t.body)
	if err != nil {
		return err
	}
	id := run.value.ID
	if t.detach {
		return t.show(run, printable(id)+"\n")
	}
	notef("Training run %s: %s on %dx%d, seed %d.", id, run.value.Config.Preset, run.value.Config.Width, run.value.Config.Height, run.value.Config.Seed)

	if run, err = follow(ctx, c, run); errors.Is(err, context.Canceled) {
		run, err = call[runs.Run](uninterrupted, c, http.MethodPost, route("/runs/%s/stop", id), nil)
	}
	if err != nil {
		return fmt.Errorf("lost track of run %s: %w", id, err)
	}

	result := object{"run": run, "evaluation": nil}
	text := describeOutcome(run.value)
	switch {
	case run.value.Status != runs.Completed:
		err = t.whyUnfinished(ctx, c, run.value)
	case t.finalGames > 0:
		notef("Evaluating on %d fresh games.", t.finalGames)
		var final reply[evaluation]
		if final, err = evaluate(ctx, c, object{"policy": id, "games": t.finalGames}); err == nil {
			result["evaluation"] = final
			text += "\n" + final.value.String()
		}
	}
	return errors.Join(t.show(result, text), err)
}

// follow draws a run's progress until it ends.
func follow(ctx context.Context, c *client, run reply[runs.Run]) (_ reply[runs.Run], err error) {
	bar := progressBar{nextLine: time.Now().Add(time.Second)}
	defer bar.erase()
	path := route("/runs/%s", run.value.ID) + "?wait=250ms"
	for err == nil && !run.value.Status.Ended() {
		bar.draw(run.value)
		run, err = call[runs.Run](ctx, c, http.MethodGet, path, nil)
	}
	return run, err
}

func describeOutcome(run runs.Run) string {
	return printable(fmt.Sprintf("Run %s %s after %s games, %s steps and %s.",
		run.ID, run.Status, count(run.Games), count(run.Steps), duration(run.Seconds))) + "\n"
}

// whyUnfinished is the error for a run that ended short of its budget.
func (t *training) whyUnfinished(ctx context.Context, c *client, run runs.Run) error {
	if run.Status == runs.Stopped {
		notef("Continue it with: snakeq resume %s%s", run.ID, t.targetFlag(c))
	}
	switch {
	case run.Error != nil:
		return errors.New(*run.Error)
	case ctx.Err() != nil:
		return ctx.Err()
	}
	return errors.New("the run was stopped from elsewhere")
}

// targetFlag leads a later command to the same runs.
func (a *app) targetFlag(c *client) string {
	switch {
	case a.databaseNamed && a.server == "":
		return " --db " + shellWord(a.database)
	case !c.local:
		return " --server " + shellWord(c.url)
	}
	return ""
}

var plainWord = regexp.MustCompile(`^[\w./:@-]+$`)

func shellWord(text string) string {
	switch {
	case plainWord.MatchString(text):
		return text
	case runtime.GOOS == "windows":
		return `"` + text + `"`
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
