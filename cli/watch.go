package cli

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/snakeq/snakeq/engine/play"
	"github.com/snakeq/snakeq/engine/snake"
)

// liveGame is a game on the server, as last seen.
type liveGame struct {
	client *client
	reply[play.View]
}

func (g *liveGame) over() bool { return g.value.Outcome != nil }

// advance lets the policy make up to that many moves.
func (g *liveGame) advance(ctx context.Context, moves int) error {
	next, err := call[play.View](ctx, g.client, http.MethodPost, route("/games/%s/step", g.value.ID), object{"steps": moves, "explain": true})
	if err == nil {
		g.reply = next
	}
	return err
}

func (a *app) watchCommand() *cobra.Command {
	request := object{"explain": true}
	var speed uint
	command := &cobra.Command{
		Use:   "watch [POLICY]",
		Short: "Watch a policy play a game, and see what it thinks",
		Long: "Watch a policy play a game, with its three moves ranked by Q-value beside the board.\n" +
			"Output that is not a terminal gets one line a move, at full speed.\n\n" + policyHelp,
		Example: "  snakeq watch\n  snakeq watch classic --speed 30\n  snakeq watch RUN@latest",
		Args:    arguments(0, 1),
		RunE: a.withClient(existingOnly, func(ctx context.Context, c *client, args []string) error {
			if len(args) == 1 {
				request["policy"] = args[0]
			}
			started, err := call[play.View](ctx, c, http.MethodPost, "/games", request)
			if err != nil {
				return err
			}
			// If this fails, the game expires by itself.
			defer c.send(context.WithoutCancel(ctx), http.MethodDelete, route("/games/%s", started.value.ID), nil) //nolint:errcheck

			live := &liveGame{c, started}
			if _, _, terminal := terminalSize(os.Stdout); !terminal || a.json {
				return a.narrate(ctx, live)
			}
			err = playOnScreen(ctx, live, int(speed))
			return errors.Join(a.show(nil, describeGame(live.value)), err)
		}),
	}
	command.Flags().UintVar(&speed, "speed", 15, "Moves a second; 0 starts paused.")
	addFields(command.Flags(), request, gameSettings...)
	return command
}

// narrate prints a line for each move, and one for the end.
func (a *app) narrate(ctx context.Context, live *liveGame) error {
	for !live.over() {
		now := live.value
		var ranked []string
		for _, m := range rankedMoves(now) {
			ranked = append(ranked, fmt.Sprintf("%s %.3f (%s)", m.Action, m.QValue, m.Description))
		}
		line := fmt.Sprintf("move %d, score %d: %s", now.Steps+1, now.Score, strings.Join(ranked, "; "))
		if err := a.show(live.reply, printable(line)+"\n"); err != nil {
			return err
		}
		if err := live.advance(ctx, 1); err != nil {
			return err
		}
	}
	return a.show(live.reply, describeGame(live.value))
}

// rankedMoves is empty once the game is over.
func rankedMoves(g play.View) []play.Move {
	if g.Next == nil {
		return nil
	}
	return g.Next.Moves
}

func ending(g play.View) string {
	if g.Outcome == nil {
		return "Left unfinished"
	}
	return map[snake.Outcome]string{
		snake.Won: "Won", snake.Wall: "Hit the wall", snake.Body: "Hit its own body", snake.Stalled: "Stalled",
	}[*g.Outcome]
}

func describeGame(g play.View) string {
	return printable(fmt.Sprintf("%s with score %d after %s moves (%s on %dx%d, seed %d).",
		ending(g), g.Score, count(int64(g.Steps)), g.Policy, g.Board.Width, g.Board.Height, g.Seed)) + "\n"
}
