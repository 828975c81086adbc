package api

import (
	"net/http"

	"github.com/snakeq/snakeq/engine/eval"
	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/snake"
)

const defaultEvaluationGames = 100

// evaluationGames names the games of an evaluation or a comparison.
type evaluationGames struct {
	Games int     `json:"games" validate:"min=1,max=10000"`
	Seed  *uint64 `json:"seed" validate:"omitnil,seed"`
	boardSize
}

func (g evaluationGames) options(origin policy.Origin) eval.Options {
	width, height := g.or(origin)
	return eval.Options{Games: g.Games, Width: width, Height: height, Seed: seedOrDraw(g.Seed)}
}

type evaluateRequest struct {
	Policy string `json:"policy"`
	evaluationGames
	FirstGame int  `json:"first_game" validate:"min=1,max=10000"`
	Each      bool `json:"each"`
}

type evaluateReply struct {
	Policy string `json:"policy"`
	eval.Evaluation
	Seed    uint64       `json:"seed"`
	Results []gameResult `json:"results,omitzero"`
}

type gameResult struct {
	Game    int           `json:"game"`
	Score   int           `json:"score"`
	Steps   int           `json:"steps"`
	Outcome snake.Outcome `json:"outcome"`
}

func (s *server) evaluate(w http.ResponseWriter, r *http.Request) error {
	request := evaluateRequest{evaluationGames: evaluationGames{Games: defaultEvaluationGames}, FirstGame: 1}
	if err := readRequest(w, r, &request); err != nil {
		return err
	}
	if last := request.FirstGame + request.Games - 1; last > eval.MaxGames {
		return fault.Invalidf("first_game", "first_game and games reach game %d, but an evaluation ends at game %d", last, eval.MaxGames)
	}
	ctx, cancel := untilShutdown(r)
	defer cancel()
	player, err := s.resolvePlayer(ctx, "policy", request.Policy)
	if err != nil {
		return err
	}
	options := request.options(player.Origin)
	options.Skip = request.FirstGame - 1
	match, err := s.engine.Play(ctx, player, options)
	if err != nil {
		return err
	}
	answer := evaluateReply{Policy: player.Name, Evaluation: match.Summary(options), Seed: options.Seed}
	if request.Each {
		for i, game := range match {
			answer.Results = append(answer.Results, gameResult{request.FirstGame + i, game.Score, game.Steps, game.Outcome})
		}
	}
	return reply(w, answer, nil)
}
