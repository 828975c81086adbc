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
		Short: "List the named policies and the bots, or save and delete policies",
		Args:  cobra.NoArgs,
		RunE: a.withClient(existingOnly, func(ctx context.Context, c *client, _ []string) error {
			return showReply[policyList](ctx, a, c, http.MethodGet, "/policies", nil)
		}),
	}
	save := &cobra.Command{
		Use:     "save NAME POLICY",
		Short:   "Keep a copy of a policy under a name, replacing what the name held",
		Example: "  snakeq policies save champion RUN@best",
		Args:    arguments(2, 2),
		RunE: a.withClient(mayCreate, func(ctx context.Context, c *client, args []string) error {
			saved, err := call[catalog.Info](ctx, c, http.MethodPut, policyPath(args[0]), object{"from": args[1]})
			if err != nil {
				return err
			}
			return a.show(saved, policyTable(saved.value))
		}),
	}
	command.AddCommand(save, a.deletion("delete NAME", "Delete a saved policy", policyPath))
	return command
}

func policyPath(name string) string { return route("/policies/%s", name) }

type policyList struct {
	Policies []catalog.Info
	Bots     []struct{ Name, Description string }
}

func (l policyList) String() string {
	bots := table{{"HAND-WRITTEN BOT", "HOW IT PLAYS"}}
	for _, bot := range l.Bots {
		name := bot.Name
		for line := range strings.Lines(paragraph(bot.Description)) {
			bots.add(name, strings.TrimSpace(line))
			name = ""
		}
	}
	return policyTable(l.Policies...) + "\n" + bots.String()
}

func policyTable(policies ...catalog.Info) string {
	rows := table{{"NAME", "OBSERVATION", "LAYERS", "BOARD", "SOURCE"}}
	for _, policy := range policies {
		source := policy.Source
		if policy.Builtin {
			source = "built in"
		}
		layers := strings.ReplaceAll(strings.Trim(fmt.Sprint(policy.Sizes), "[]"), " ", "-")
		board := "-"
		if policy.Width > 0 {
			board = boardSize(policy.Width, policy.Height)
		}
		rows.add(policy.Name, policy.Observation, layers, board, source)
	}
	return rows.String()
}
