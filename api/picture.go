package api

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"

	"github.com/snakeq/snakeq/engine/picture"
	"github.com/snakeq/snakeq/engine/play"
	"github.com/snakeq/snakeq/engine/valid"
)

func (s *server) drawGame(w http.ResponseWriter, r *http.Request) error {
	q := queryOf(r)
	choice := gameChoice{
		boardSize{optionalWhole[int](q, "width"), optionalWhole[int](q, "height")},
		optionalWhole[uint64](q, "seed"), optionalWhole[int](q, "evaluation_game"),
	}
	if err := errors.Join(q.err, valid.Struct(&choice)); err != nil {
		return err
	}
	ctx, cancel := untilShutdown(r)
	defer cancel()
	player, err := play.Find(ctx, s.engine.Policies, pathName(r))
	if err != nil {
		return err
	}
	setup, err := choice.setup(player)
	if err != nil {
		return err
	}
	recording, err := play.Record(ctx, s.engine.Cores, setup, picture.MaxMoves)
	if err != nil {
		return err
	}
	if err := reserveReply(w, picture.MaxBytes(recording)); err != nil {
		return err
	}

	caption := fmt.Sprintf("%s, seed %d", player.Name, setup.Seed)
	exact := fmt.Sprintf("../%s/game.gif?width=%d&height=%d&seed=%d", url.PathEscape(player.Name), setup.Width, setup.Height, setup.Seed)
	if number := setup.EvaluationGame; number > 0 {
		caption, exact = fmt.Sprint(caption, ", game ", number), fmt.Sprint(exact, "&evaluation_game=", number)
	}
	file, err := picture.GIF(ctx, s.engine.Cores, recording, caption)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Location", exact)
	return replyBytes(w, "image/gif", file)
}
