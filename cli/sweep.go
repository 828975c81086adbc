package cli

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/snakeq/snakeq/engine/config"
)

func (a *app) sweepCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "sweep [SWEEP]",
		Short: "Train every combination of some settings on several seeds, and rank them",
		Long: `Train every combination of the values given with --vary, once for each seed, and rank the combinations.
The other settings are those of 'snakeq train', and hold for every run. Ctrl-C stops the sweep and loses nothing.

With a sweep's id, show its ranking, or add seeds to it.`,
		Example: `  snakeq sweep --preset classic --vary gamma=0.9,0.99 --vary n-step=1,3 --seeds 1-5
  snakeq sweep --preset rays --max-games 2000 --vary 'hidden=[64],[64,64]'
  snakeq sweep SWEEP --add-seeds 6-10`,
		Args: arguments(0, 1),
	}
	flags := command.Flags()
	l, grid := a.newLauncher(flags), map[string][]any{}
	request, more := object{"grid": grid}, object{}
	flags.Func("vary", "A setting and the values to try, as `setting=a,b`. A value that is a list goes in brackets. Repeat it for a grid.",
		func(text string) error { return addToGrid(grid, text) })
	addSeedsFlag(flags, request, "seeds", "The `seeds` for each combination, such as 1-5 or 1,2,7; 1-3 if not given.")
	addSeedsFlag(flags, more, "add-seeds", "More `seeds` for an existing sweep.")
	addFields(flags, request, config.Setting{Name: "name", Type: "string", Doc: "A label for the sweep."})
	base := newRecipe(flags, slices.DeleteFunc(config.Settings(), func(s config.Setting) bool { return s.Name == "seed" }))

	create := a.withClient(mayCreate, func(ctx context.Context, c *client, _ []string) (err error) {
		if request["base"], err = base.request(ctx, c, append(slices.Collect(maps.Keys(grid)), "seed", "name")...); err != nil {
			return err
		}
		return l.sweep(ctx, c, "/sweeps", request)
	})
	revisit := a.withClient(existingOnly, func(ctx context.Context, c *client, args []string) error {
		path := route("/sweeps/%s", args[0])
		if len(more) > 0 {
			return l.sweep(ctx, c, path+"/seeds", more)
		}
		return showReply[sweepJob](ctx, a, c, http.MethodGet, path, nil)
	})
	command.RunE = func(command *cobra.Command, args []string) error {
		describesOne := len(grid) > 0 || len(request) > 1 || len(base.flags) > 0 || base.fromFile != nil
		switch {
		case slices.ContainsFunc(args, isBoolean):
			return usageError{errLooseBoolean}
		case len(args) == 1 && describesOne:
			return usageError{errors.New("an existing sweep keeps its settings, and takes only --add-seeds")}
		case len(args) == 1:
			return revisit(command, args)
		case len(more) > 0:
			return usageError{errors.New("--add-seeds needs a sweep's id; a new sweep takes --seeds")}
		case !describesOne:
			return usageError{errors.New("say what to compare, as in --vary gamma=0.9,0.99; `snakeq sweeps` lists the sweeps so far")}
		}
		return create(command, args)
	}
	return command
}

func addSeedsFlag(flags *pflag.FlagSet, body object, name, usage string) {
	flags.Func(name, usage, func(text string) (err error) {
		body["seeds"], err = readSeeds(text)
		return err
	})
}

func (l *launcher) sweep(ctx context.Context, c *client, path string, body object) error {
	return launch(ctx, l, c, path, body, func(ended reply[sweepJob]) error {
		return errors.Join(l.show(ended, ended.value.String()), ended.value.failure())
	})
}

func (a *app) sweepsCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "sweeps",
		Short: "List sweeps, newest first",
		Args:  cobra.NoArgs,
		RunE: a.withClient(existingOnly, func(ctx context.Context, c *client, _ []string) error {
			sweeps, err := listPages[sweepJob](ctx, c, "sweeps", url.Values{}, 0)
			if err != nil {
				return err
			}
			rows := table{{"ID", "STATUS", "DONE", "RUNS", "VARIES", "NAME"}}
			for _, entry := range sweeps {
				s := entry.value
				rows.add(s.ID, s.Status, percentDone(s.Progress), count(s.Runs), strings.Join(s.varied(), ", "), s.Name)
			}
			return a.show(object{"sweeps": sweeps}, rows.String())
		}),
	}
}
