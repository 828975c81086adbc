package cli

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/eval"
	"github.com/snakeq/snakeq/engine/snake"
)

const policyHelp = `POLICY is a run's id (its best checkpoint), RUN@latest, RUN@NUMBER, or a name from 'snakeq policies',
where the hand-written bots such as bot:greedy are listed too.`

const defaultPolicyHelp = policyHelp + " Without one it is the built-in spatial."

var (
	gamesSetting = config.Setting{Name: "games", Type: "integer", Doc: "Games to play; 100 if not given."}
	gameSettings = []config.Setting{
		{Name: "width", Type: "integer", Doc: "Width of the board: the policy's own, otherwise 20."},
		{Name: "height", Type: "integer", Doc: "Height of the board: the policy's own, otherwise 20."},
		{Name: "seed", Type: "integer", Doc: "Decides the food; drawn if not given."},
	}
)

type evaluation struct {
	Policy string `json:"policy"`
	eval.Evaluation
	Seed    uint64       `json:"seed"`
	Results []gameResult `json:"results,omitempty"`
}

type gameResult struct {
	Game    int           `json:"game"`
	Score   int           `json:"score"`
	Steps   int           `json:"steps"`
	Outcome snake.Outcome `json:"outcome"`
}

func (a *app) evalCommand() *cobra.Command {
	request := object{}
	command := &cobra.Command{
		Use:     "eval [POLICY]",
		Short:   "Play greedy games and summarise them",
		Long:    "Play greedy games and summarise them.\n\n" + defaultPolicyHelp,
		Example: "  snakeq eval classic --games 500 --width 32 --height 24\n  snakeq eval RUN --each",
		Args:    arguments(0, 1),
		RunE: a.withClient(existingOnly, func(ctx context.Context, c *client, args []string) error {
			if len(args) == 1 {
				request["policy"] = args[0]
			}
			result, err := evaluate(ctx, c, request)
			if err != nil {
				return err
			}
			if err := a.show(result, result.value.eachGame()+result.value.String()); err != nil {
				return err
			}
			if replay := result.value.replayOfALoss(); replay != "" && !a.json {
				notef("See how a game was lost with: snakeq watch %s%s", replay, a.targetFlag(c))
			}
			return nil
		}),
	}
	addFields(command.Flags(), request, gamesSetting, config.Setting{Name: "each", Type: "boolean", Doc: "Also list every game."})
	addFields(command.Flags(), request, gameSettings...)
	return command
}

func evaluate(ctx context.Context, c *client, request object) (reply[evaluation], error) {
	return call[evaluation](ctx, c, http.MethodPost, "/policy/evaluate", request)
}

// labelled keeps a bot from passing for something that was learned.
func labelled(policy string) string {
	if strings.HasPrefix(policy, "bot:") {
		return policy + " (hand-written)"
	}
	return policy
}

func (e evaluation) String() string {
	var rows table
	rows.add("Policy", labelled(e.Policy))
	rows.add("Games", fmt.Sprintf("%s on %s, seed %d", count(e.Games), boardSize(e.Width, e.Height), e.Seed))
	rows.add("Mean score", fmt.Sprintf("%s (95%% interval %s)", meanScore(e.MeanScore), interval(meanScore, e.MeanScoreCI95)))
	rows.add("Best score", e.MaxScore)
	rows.add("Wins", fmt.Sprintf("%s (95%% interval %s)", percent(e.WinRate), interval(percent, e.WinRateCI95)))
	if e.MeanStepsToWin != nil {
		rows.add("Moves a win", wholeMoves(*e.MeanStepsToWin))
	}
	rows.add("Outcomes", fmt.Sprintf("%d won, %d wall, %d body, %d stalled", e.Outcomes.Won, e.Outcomes.Wall, e.Outcomes.Body, e.Outcomes.Stalled))
	if e.PredictedQ != nil {
		rows.add("Predicted Q", fmt.Sprintf("%s, against a return of %s really earned", measure(*e.PredictedQ), optional(measure, e.EarnedReturn)))
	}
	return rows.String()
}

func (e evaluation) eachGame() string {
	if len(e.Results) == 0 {
		return ""
	}
	rows := table{{"GAME", "SCORE", "MOVES", "OUTCOME"}}
	for _, result := range e.Results {
		rows.add(result.Game, result.Score, count(result.Steps), result.Outcome)
	}
	return rows.String() + "\n"
}

// replayOfALoss is the arguments with which `watch` shows the end of the first lost game, if one is listed.
func (e evaluation) replayOfALoss() string {
	lost := slices.IndexFunc(e.Results, func(result gameResult) bool { return result.Outcome != snake.Won })
	if lost < 0 {
		return ""
	}
	return fmt.Sprintf("%s --width %d --height %d --seed %d --game %d --last 30", shellWord(e.Policy), e.Width, e.Height, e.Seed, e.Results[lost].Game)
}
