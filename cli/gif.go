package cli

import (
	"context"
	"fmt"
	"net/url"

	"github.com/spf13/cobra"
)

func (a *app) gifCommand() *cobra.Command {
	request := object{}
	var force bool
	command := &cobra.Command{
		Use:     "gif POLICY FILE",
		Short:   "Save a policy's game as an animated GIF",
		Long:    "Save a policy's game as an animated GIF.\n\n" + policyHelp,
		Example: "  snakeq gif spatial win.gif\n  snakeq gif RUN loss.gif --seed 1 --game 17",
		Args:    arguments(2, 2),
		PreRunE: func(*cobra.Command, []string) error { return nameEvaluationGame(request) },
		RunE: a.withClient(existingOnly, func(ctx context.Context, c *client, args []string) error {
			query := url.Values{}
			for name, value := range request {
				query.Set(name, fmt.Sprint(value))
			}
			size, err := download(ctx, c, route("/policies/%s/game.gif", args[0])+"?"+query.Encode(), args[1], force)
			if err != nil {
				return err
			}
			return a.show(object{"file": args[1], "bytes": size}, fmt.Sprintf("Wrote %s (%s bytes).\n", printable(args[1]), count(size)))
		}),
	}
	addFields(command.Flags(), request, oneGameSettings...)
	command.Flags().BoolVarP(&force, "force", "f", false, "Replace the file if it exists.")
	return command
}
