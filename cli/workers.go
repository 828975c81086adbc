package cli

import (
	"cmp"
	"context"
	"net/http"
	"strings"

	"github.com/spf13/cobra"

	"github.com/snakeq/snakeq/engine/remote"
)

func (a *app) workersCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "workers",
		Short: "List the workers of a server, and their runs",
		Args:  cobra.NoArgs,
		RunE: a.withClient(existingOnly, func(ctx context.Context, c *client, _ []string) error {
			list, err := call[remote.Roster](ctx, c, http.MethodGet, "/workers", nil)
			if err != nil {
				return err
			}
			switch queue := list.value.Temporal; {
			case queue == nil:
				notef("Runs train in snakeq's own process. To use workers, serve with --temporal.")
			case queue.Error != nil:
				notef("Temporal at %s cannot be used, so no run can start: %s", queue.Address, *queue.Error)
			case len(list.value.Workers) == 0:
				notef("There are no workers, so runs wait. Start one with `snakeq worker`.")
			}
			if len(list.value.Workers) == 0 {
				return a.show(list, "")
			}
			rows := table{{"NAME", "CORES", "VERSION", "RUNS"}}
			for _, worker := range list.value.Workers {
				rows.add(worker.Name, worker.Cores, worker.Version, cmp.Or(strings.Join(worker.Runs, " "), "-"))
			}
			return a.show(list, rows.String())
		}),
	}
}
