package cli

import (
	"context"

	"github.com/snakeq/snakeq/engine/eval"
	"github.com/snakeq/snakeq/engine/runs"
)

// Unless the user names a number, a closing evaluation has as many games as fit in a fifth of the run's
// moves, or in a second or so of play if that is more.
const (
	fewestClosingGames = 16
	mostClosingGames   = 200
	closingShare       = 0.2
	fewestClosingMoves = 1_000_000

	batchMoves = 500_000 // between two reports of progress
)

func closingGames(runSteps, movesPerGame int64) int {
	moves := max(fewestClosingMoves, int64(closingShare*float64(runSteps)))
	return int(min(max(moves/movesPerGame, fewestClosingGames), mostClosingGames))
}

// closingEvaluation plays a run's best checkpoint on fresh games, as many as suit the run if games is 0.
// It asks for them in batches to show progress, and gives the same result as one evaluation with its seed.
func closingEvaluation(ctx context.Context, c *client, run runs.Run, games int) (evaluation, error) {
	bar := newProgressBar()
	defer bar.erase()
	var (
		match   eval.Match
		total   evaluation
		request = object{"policy": run.ID, "each": true}
		size    = fewestClosingGames
	)
	bar.draw(0, "evaluating on fresh games", "no game has ended yet")
	for games == 0 || len(match) < games {
		if games > 0 {
			size = min(size, games-len(match))
		}
		request["first_game"], request["games"] = len(match)+1, size
		batch, err := evaluate(ctx, c, request)
		if err != nil {
			return total, err
		}
		if len(batch.value.Results) != size {
			return total, c.stranger("its evaluation does not list the games")
		}
		match = append(match, batch.value.episodes()...)
		total = evaluation{Policy: batch.value.Policy, Seed: batch.value.Seed}
		total.Evaluation = match.Summary(eval.Options{Width: batch.value.Width, Height: batch.value.Height})
		request["policy"], request["seed"] = total.Policy, total.Seed

		movesPerGame := max(1, total.Steps/int64(total.Games))
		if games == 0 {
			games = closingGames(run.Steps, movesPerGame)
		}
		size = max(fewestClosingGames, int(batchMoves/movesPerGame))
		bar.draw(float64(total.Games)/float64(games), "evaluating on "+count(games)+" fresh games",
			"so far "+meanAndWins(&total.Evaluation))
	}
	return total, nil
}

// episodes are the listed games in a form that can be summed up with others.
func (e evaluation) episodes() (episodes eval.Match) {
	// Games weigh the same in these two means, so each can stand for the batch.
	var values eval.Values
	if e.PredictedQ != nil && e.EarnedReturn != nil {
		values = eval.Values{States: 1, Predicted: *e.PredictedQ, Earned: *e.EarnedReturn}
	}
	for _, game := range e.Results {
		episodes = append(episodes, eval.Episode{Result: eval.Result{Score: game.Score, Steps: game.Steps, Outcome: game.Outcome}, Values: values})
	}
	return episodes
}
