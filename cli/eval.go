package cli

import (
	"context"
	"fmt"
	"net/http"

	"github.com/spf13/cobra"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/eval"
)

const policyHelp = `POLICY is a run's id (its best checkpoint), RUN@latest, RUN@NUMBER, or a name from 'snakeq policies'.
Without one it is the built-in spatial.`

var gameSettings = []config.Setting{
	{Name: "width", Type: "integer", Doc: "Width of the board: a run's own, otherwise 20."},
	{Name: "height", Type: "integer", Doc: "Height of the board: a run's own, otherwise 20."},
	{Name: "seed", Type: "integer", Doc: "Decides the food; drawn if not given."},
}

type evaluation struct {
	Policy string `json:"policy"`
	eval.Evaluation
}

func (a *app) evalCommand() *cobra.Command {
	request := object{}
	command := &cobra.Command{
		Use:     "eval [POLICY]",
		Short:   "Play greedy games and summarise them",
		Long:    "Play greedy games and summarise them.\n\n" + policyHelp,
		Example: "  snakeq eval classic --games 500 --width 32 --height 24",
		Args:    arguments(0, 1),
		RunE: a.withClient(existingOnly, func(ctx context.Context, c *client, args []string) error {
			if len(args) == 1 {
				request["policy"] = args[0]
			}
			result, err := evaluate(ctx, c, request)
			if err != nil {
				return err
			}
			return a.show(result, result.value.String())
		}),
	}
	addFields(command.Flags(), request, config.Setting{Name: "games", Type: "integer", Doc: "Games to play; 100 if not given."})
	addFields(command.Flags(), request, gameSettings...)
	return command
}

func evaluate(ctx context.Context, c *client, request object) (reply[evaluation], error) {
	return call[evaluation](ctx, c, http.MethodPost, "/policy/evaluate", request)
}

func (e evaluation) String() string {
	var rows table
	rows.add("Policy", e.Policy)
	rows.add("Games", fmt.Sprintf("%s on %dx%d", count(int64(e.Games)), e.Width, e.Height))
	rows.add("Mean score", fmt.Sprintf("%.1f (95%% interval %.1f to %.1f)", e.MeanScore, e.MeanScoreCI95[0], e.MeanScoreCI95[1]))
	rows.add("Best score", e.MaxScore)
	rows.add("Wins", fmt.Sprintf("%s (95%% interval %s to %s)", percent(e.WinRate), percent(e.WinRateCI95[0]), percent(e.WinRateCI95[1])))
	if e.MeanStepsToWin != nil {
		rows.add("Moves a win", count(int64(*e.MeanStepsToWin+0.5)))
	}
	rows.add("Outcomes", fmt.Sprintf("%d won, %d wall, %d body, %d stalled", e.Outcomes.Won, e.Outcomes.Wall, e.Outcomes.Body, e.Outcomes.Stalled))
	return rows.String()
}
