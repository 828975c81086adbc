package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/snakeq/snakeq/engine/bots"
	"github.com/snakeq/snakeq/engine/builtin"
	"github.com/snakeq/snakeq/engine/eval"
	"github.com/snakeq/snakeq/engine/snake"
)

func (b *bench) learningClassic() { b.learningMean("classic", 300, 200) }

func (b *bench) learningRays() { b.learningMean("rays", 85_000, 1000) }

// learningMean reports the mean training score over the last games of a run.
func (b *bench) learningMean(preset string, games, last int) {
	header := fmt.Sprintf("`%s`, seed | Mean of games %s to %s | Record | Time", preset, whole(games-last+1), whole(games))
	var means []float64
	for _, seed := range b.seeds {
		run, scores := b.lastScores(object{"preset": preset, "seed": seed, "max_games": games}, games-last, last)
		mean := stat.Mean(scores, nil)
		means = append(means, mean)
		b.row(header, fmt.Sprint(seed), fmt.Sprintf("%.1f", mean), whole(run.BestScore), duration(run.wall))
	}
	b.row(header, "all", fmt.Sprintf("%.1f", stat.Mean(means, nil)), "", "")
}

func (b *bench) lastScores(settings object, after, count int) (run timedRun, scores []float64) {
	s := b.serve(b.core)
	defer s.stop()
	run = s.train(settings)
	page := call[struct{ Scores []struct{ Score float64 } }](s, fmt.Sprintf("/runs/%s/scores?after=%d&limit=%d", run.ID, after, count), nil)
	if len(page.Scores) != count {
		failf("the run %v stored %d scores after game %d, not %d", settings, len(page.Scores), after, count)
	}
	for _, game := range page.Scores {
		scores = append(scores, game.Score)
	}
	return run, scores
}

func (b *bench) learningSpatial() { b.learn(object{"preset": "spatial"}, 1000) }

func (b *bench) learningGrid() { b.learn(object{"preset": "grid"}, 500) }

func (b *bench) learningSmallGrid() {
	b.learn(object{"preset": "grid", "width": 10, "height": 10}, 1000)
}

// learningControls takes away, in turn, each thing that might deserve the credit.
func (b *bench) learningControls() {
	for _, settings := range []object{
		{"preset": "grid", "blind_to": []string{"links", "blocks"}},
		{"preset": "grid", "curriculum_sizes": []int{}},
		{"preset": "spatial", "blind_to": []string{
			"same_lane", "lane_balance", "lane_order", "links_on_left", "links_on_right",
			"corner_back_left", "corner_back_right", "corner_front_left", "corner_front_right",
		}},
	} {
		b.learn(settings, 200)
	}
}

// learn trains each seed, and judges the run's policy on games that had no part in choosing it:
// the run's own evaluations use seeds that no request can name.
func (b *bench) learn(settings object, games int) {
	header := fmt.Sprintf("`%s`, seed | Wins in %s fresh games | Mean score | Moves a win | Time | Evaluating | Storing | Peak memory | Database",
		must(json.Marshal(settings)), whole(games))
	for _, seed := range b.seeds {
		func() {
			s := b.serve(b.bothCores())
			defer s.stop()
			request := object{"seed": seed}
			maps.Copy(request, settings)
			run := s.train(request)
			memory := s.peakMegabytes()
			e := call[eval.Evaluation](s, "/policy/evaluate", object{"policy": run.ID, "games": games, "seed": 1})
			b.row(header, fmt.Sprint(seed), percent(e.WinRate), fmt.Sprintf("%.1f", e.MeanScore), movesAWin(e),
				duration(run.wall), percent(run.evaluating), percent(run.storing), whole(memory)+" MB", whole(s.databaseMegabytes())+" MB")
		}()
	}
}

func movesAWin(e eval.Evaluation) string {
	if e.MeanStepsToWin == nil {
		return ""
	}
	return whole(*e.MeanStepsToWin)
}

// builtIn ranks the built-in policies and the bots on the same games.
func (b *bench) builtIn() {
	s := b.serve(b.bothCores())
	defer s.stop()
	players := slices.Clone(builtin.Names)
	for _, bot := range bots.All {
		players = append(players, bot.Name)
	}
	request := object{"policies": players, "games": 1000, "width": 20, "height": 20, "seed": b.seeds[0]}
	for _, entry := range call[eval.Comparison](s, "/policy/compare", request).Ranking {
		gap := ""
		if entry.BeatsNextOn != nil {
			gap = *entry.BeatsNextOn
		}
		b.row("Player | Wins in 1,000 games | Mean score | Moves a win | Beats the next on",
			"`"+entry.Policy+"`", percent(entry.WinRate), fmt.Sprintf("%.1f", entry.MeanScore), movesAWin(entry.Evaluation), gap)
	}
}

// builtInOnEveryBoard has the default policy play each board from 4x4 to 32x24, and shows the least filled.
func (b *bench) builtInOnEveryBoard() {
	s := b.serve(b.bothCores())
	defer s.stop()
	var boards []eval.Evaluation
	for width := snake.MinSide; width <= 32; width++ {
		for height := snake.MinSide; height <= 24; height++ {
			games := max(10, 4000/(width*height)) // a game's moves grow with the square of the area
			boards = append(boards, call[eval.Evaluation](s, "/policy/evaluate", object{"width": width, "height": height, "games": games, "seed": b.seeds[0]}))
		}
	}
	fill := func(e eval.Evaluation) float64 { return (e.MeanScore + snake.StartLength) / float64(e.Width*e.Height) }
	slices.SortStableFunc(boards, func(a, b eval.Evaluation) int { return cmp.Compare(fill(a), fill(b)) })
	for _, e := range boards[:10] {
		b.row(fmt.Sprintf("The least filled of %d boards | Games | Mean fill | Wins", len(boards)),
			fmt.Sprint(e.Width, "x", e.Height), whole(e.Games), percent(fill(e)), percent(e.WinRate))
	}
}
