package cli

import (
	"context"
	"fmt"
	"maps"
	"math"
	"net/http"

	"github.com/snakeq/snakeq/engine/play"
)

const maxMovesInCall = 100_000

// liveGame is a game on the server, as last seen.
type liveGame struct {
	client  *client
	request object // starts the very same game again
	reply[play.View]
}

func startGame(ctx context.Context, c *client, request object) (*liveGame, error) {
	started, err := call[play.View](ctx, c, http.MethodPost, "/games", request)
	request = maps.Clone(request)
	request["policy"] = started.value.Policy // a run's best checkpoint may change meanwhile
	if request["seed"] == nil {
		request["seed"] = started.value.Seed
	}
	return &liveGame{c, request, started}, err
}

// discard frees the game on the server. If that fails, it expires by itself.
func (g *liveGame) discard(ctx context.Context) {
	_, _ = g.client.send(context.WithoutCancel(ctx), http.MethodDelete, route("/games/%s", g.value.ID), nil)
}

func (g *liveGame) over() bool { return g.value.Outcome != nil }

// advance lets the policy make that many moves, or fewer if the game ends.
func (g *liveGame) advance(ctx context.Context, moves int) error {
	for moves > 0 && !g.over() {
		steps := min(moves, maxMovesInCall)
		next, err := call[play.View](ctx, g.client, http.MethodPost, route("/games/%s/step", g.value.ID), object{"steps": steps, "explain": true})
		if err != nil {
			return err
		}
		g.reply, moves = next, moves-next.value.Steps+g.value.Steps
	}
	return nil
}

// skipToLast finds the game's length by playing a copy of it to the end.
func (g *liveGame) skipToLast(ctx context.Context, moves int) error {
	rehearsal, err := startGame(ctx, g.client, g.request)
	if err != nil {
		return err
	}
	defer rehearsal.discard(ctx)
	if err := rehearsal.advance(ctx, math.MaxInt); err != nil {
		return err
	}
	return g.advance(ctx, rehearsal.value.Steps-moves)
}

func (g *liveGame) String() string {
	view, which := g.value, fmt.Sprint("seed ", g.request["seed"])
	if number := g.request["evaluation_game"]; number != nil {
		which += fmt.Sprint(", game ", number)
	}
	return printable(fmt.Sprintf("%s with score %d after %s moves (%s on %s, %s).",
		ending(view), view.Score, count(view.Steps), labelled(view.Policy), boardSize(view.Board.Width, view.Board.Height), which)) + "\n"
}
