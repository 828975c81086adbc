package cli

import (
	"context"
	"fmt"
	"math"
	"net/http"

	"github.com/spf13/cobra"

	"github.com/snakeq/snakeq/engine/eval"
)

type comparison struct{ eval.Comparison }

func (a *app) compareCommand() *cobra.Command {
	request := object{}
	command := &cobra.Command{
		Use:   "compare POLICY POLICY...",
		Short: "Rank policies and bots on the same games",
		Long: "Play each policy on the same games, and rank them by wins, then score, then moves a win.\n\n" +
			policyHelp,
		Example: "  snakeq compare spatial bot:lanes bot:shortcut\n  snakeq compare RUN RUN@latest classic --games 500",
		Args:    arguments(2, math.MaxInt),
		RunE: a.withClient(existingOnly, func(ctx context.Context, c *client, args []string) error {
			request["policies"] = args
			return showReply[comparison](ctx, a, c, http.MethodPost, "/policy/compare", request)
		}),
	}
	addFields(command.Flags(), request, gamesSetting)
	addFields(command.Flags(), request, gameSettings...)
	return command
}

func (c comparison) String() string {
	rows := table{{"RANK", "POLICY", "WINS", "MEAN SCORE", "MOVES A WIN", "BEATS NEXT"}}
	for i, entry := range c.Ranking {
		rows.add(entry.Rank, labelled(entry.Policy),
			withInterval(percent, &entry.WinRate, &entry.WinRateCI95), withInterval(meanScore, &entry.MeanScore, &entry.MeanScoreCI95),
			optional(wholeMoves, entry.MeanStepsToWin), gapToNext(entry.Standing, i == len(c.Ranking)-1))
	}
	return fmt.Sprintf("%s games each on %s, seed %d. The brackets hold 95%% intervals.\n\n%s\n%s", count(c.Games), boardSize(c.Width, c.Height), c.Seed, rows, paragraph(c.Verdict))
}
