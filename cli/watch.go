package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/play"
	"github.com/snakeq/snakeq/engine/snake"
)

var oneGameSettings = append(slices.Clone(gameSettings),
	config.Setting{Name: "game", Type: "integer", Doc: "Replay this game of the evaluation with --seed, as 'snakeq eval --each' lists them."})

// nameEvaluationGame gives --game its name in the API.
func nameEvaluationGame(request object) error {
	if game, given := request["game"]; given {
		if request["seed"] == nil {
			return usageError{errors.New("--game needs the --seed of its evaluation")}
		}
		request["evaluation_game"] = game
		delete(request, "game")
	}
	return nil
}

func (a *app) watchCommand() *cobra.Command {
	request := object{"explain": true}
	var speed, last uint32
	command := &cobra.Command{
		Use:   "watch [POLICY]",
		Short: "Watch a policy play a game, and see what it thinks",
		Long: "Watch a policy play a game, with its three moves ranked by Q-value beside the board.\n" +
			"Output that is not a terminal gets one line a move, at full speed.\n\n" + defaultPolicyHelp,
		Example: "  snakeq watch\n  snakeq watch classic --speed 30\n  snakeq watch RUN@latest --seed 1 --game 17 --last 30",
		Args:    arguments(0, 1),
		PreRunE: func(*cobra.Command, []string) error { return nameEvaluationGame(request) },
		RunE: a.withClient(existingOnly, func(ctx context.Context, c *client, args []string) error {
			if len(args) == 1 {
				request["policy"] = args[0]
			}
			live, err := startGame(ctx, c, request)
			if err != nil {
				return err
			}
			defer live.discard(ctx)
			if last > 0 {
				if err := live.skipToLast(ctx, int(last)); err != nil {
					return err
				}
			}
			if _, _, terminal := terminalSize(os.Stdout); !terminal || a.json {
				return a.narrate(ctx, live)
			}
			err = playOnScreen(ctx, live, int(speed))
			return errors.Join(a.show(nil, live.String()), err)
		}),
	}
	command.Flags().Uint32Var(&speed, "speed", 15, "Moves a second; 0 starts paused.")
	command.Flags().Uint32Var(&last, "last", 0, "Begin this many `moves` before the game's end.")
	addFields(command.Flags(), request, oneGameSettings...)
	return command
}

// narrate prints a line for each move, and one for the end.
func (a *app) narrate(ctx context.Context, live *liveGame) error {
	for !live.over() {
		now := live.value
		var ranked []string
		for _, m := range rankedMoves(now) {
			ranked = append(ranked, fmt.Sprintf("%s %s(%s)", m.Action, qValue("%.3f ", m), m.Description))
		}
		line := fmt.Sprintf("move %d, score %d: %s", now.Steps+1, now.Score, strings.Join(ranked, "; "))
		if err := a.show(live.reply, printable(line)+"\n"); err != nil {
			return err
		}
		if err := live.advance(ctx, 1); err != nil {
			return err
		}
	}
	return a.show(live.reply, live.String())
}

// rankedMoves has the chosen move first. It is empty once the game is over.
func rankedMoves(g play.View) []play.Move {
	if g.Next == nil {
		return nil
	}
	return g.Next.Moves
}

// qValue is empty for a bot, which has none.
func qValue(format string, m play.Move) string {
	if m.QValue == nil {
		return ""
	}
	return fmt.Sprintf(format, *m.QValue)
}

func ending(g play.View) string {
	if g.Outcome == nil {
		return "Left unfinished"
	}
	return map[snake.Outcome]string{
		snake.Won: "Won", snake.Wall: "Hit the wall", snake.Body: "Hit its own body", snake.Stalled: "Stalled",
	}[*g.Outcome]
}
