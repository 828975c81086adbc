package cli

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/spf13/cobra"

	"github.com/snakeq/snakeq/engine/catalog"
)

func (a *app) policiesCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "policies",
		Short: "List, save and delete named policies",
		Args:  cobra.NoArgs,
		RunE: a.withClient(existingOnly, func(ctx context.Context, c *client, _ []string) error {
			list, err := call[struct{ Policies []catalog.Info }](ctx, c, http.MethodGet, "/policies", nil)
			if err != nil {
				return err
			}
			return a.show(list, policyTable(list.value.Policies...))
		}),
	}
	save := &cobra.Command{
		Use:     "save NAME POLICY",
		Short:   "Keep a copy of a policy under a name, replacing what the name held",
		Example: "  snakeq policies save champion RUN@best",
		Args:    arguments(2, 2),
		RunE: a.withClient(mayCreate, func(ctx context.Context, c *client, args []string) error {
			saved, err := call[catalog.Info](ctx, c, http.MethodPut, route("/policies/%s", args[0]), object{"from": args[1]})
			if err != nil {
				return err
			}
			return a.show(saved, policyTable(saved.value))
		}),
	}
	command.AddCommand(save, a.deletion("delete NAME", "Delete a saved policy", "/policies/%s"))
	return command
}

func policyTable(policies ...catalog.Info) string {
	rows := table{{"NAME", "OBSERVATION", "LAYERS", "SOURCE"}}
	for _, policy := range policies {
		source := policy.Source
		if policy.Builtin {
			source = "built in"
		}
		layers := strings.ReplaceAll(strings.Trim(fmt.Sprint(policy.Sizes), "[]"), " ", "-")
		rows.add(policy.Name, policy.Observation, layers, source)
	}
	return rows.String()
}
