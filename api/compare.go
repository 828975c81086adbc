package api

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/play"
	"github.com/snakeq/snakeq/engine/policy"
)

// The limits of one comparison, for all its policies together. It holds their weights until it ends.
const (
	maxComparedGames      = 100_000
	maxComparedParameters = 32_000_000
)

type compareRequest struct {
	Policies []string `json:"policies" validate:"required,min=1,max=64"`
	evaluationGames
}

func (s *server) compare(w http.ResponseWriter, r *http.Request) error {
	request := compareRequest{evaluationGames: evaluationGames{Games: defaultEvaluationGames}}
	if err := readRequest(w, r, &request); err != nil {
		return err
	}
	if count := len(request.Policies); count*request.Games > maxComparedGames {
		return fault.Refuse("games", "is %d, but %d policies may play at most %d each, or %d in all", request.Games, count, maxComparedGames/count, maxComparedGames)
	}
	ctx, cancel := untilShutdown(r)
	defer cancel()
	players, err := s.resolvePlayers(ctx, request.Policies)
	if err != nil {
		return err
	}
	var origin policy.Origin
	if i := slices.IndexFunc(players, func(p play.Player) bool { return p.Width != 0 }); i >= 0 {
		origin = players[i].Origin
	}
	comparison, err := s.engine.Compare(ctx, players, request.options(origin))
	return reply(w, comparison, err)
}

func (s *server) resolvePlayers(ctx context.Context, refs []string) (players []play.Player, err error) {
	var refusals []error
	var parameters int64
	for i, ref := range refs {
		field := fmt.Sprintf("policies[%d]", i)
		player, err := s.resolvePlayer(ctx, field, ref)
		if ref == "" { // elsewhere it stands for the default policy, but in a list it is a slip
			err = fault.Refuse(field, "is empty; name a policy or a bot")
		}
		if err == nil && player.Bot == nil {
			parameters += player.Network.Shape().Parameters()
		}
		if parameters > maxComparedParameters {
			return nil, fault.Refuse("policies", "have more than %d parameters together; compare fewer at a time", maxComparedParameters)
		}
		players, refusals = append(players, player), append(refusals, err)
	}
	return players, errors.Join(refusals...)
}
