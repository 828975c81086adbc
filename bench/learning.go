package main

import (
	"cmp"
	"encoding/json"
	"fmt"

	"gonum.org/v1/gonum/stat"

	"github.com/snakeq/snakeq/engine/eval"
	"github.com/snakeq/snakeq/engine/snake"
)

func (b *bench) learningClassic() { b.learningMean("classic", 300, 200, atLeast(28, "28")) }

func (b *bench) learningRays() { b.learningMean("rays", 85_000, 1000, atLeast(20, "20")) }

// learningMean reports the mean training score over the last games of a run.
func (b *bench) learningMean(preset string, games, last int, t target) {
	header := fmt.Sprintf("`%s`, seed | Mean of games %s to %s | Record | Time | Storing | Mean at least %s", preset, whole(games-last+1), whole(games), t.text)
	var means []float64
	for _, seed := range b.seeds {
		run, scores := b.lastScores(object{"preset": preset, "seed": seed, "max_games": games}, games-last, last)
		mean := stat.Mean(scores, nil)
		means = append(means, mean)
		b.row(header, fmt.Sprint(seed), fmt.Sprintf("%.1f", mean), whole(run.BestScore), duration(run.wall), percent(run.storing), t.verdict(mean))
	}
	mean := stat.Mean(means, nil)
	b.row(header, "all", fmt.Sprintf("%.1f", mean), "", "", "", t.verdict(mean))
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

func (b *bench) learningSpatial() {
	for _, seed := range b.seeds {
		b.defaultRun(seed)
	}
}

// defaultRun judges a run's policy on games that had no part in choosing it: the
// run's own evaluations use seeds that no request can name.
func (b *bench) defaultRun(seed int) {
	s := b.serve(b.bothCores())
	defer s.stop()
	run := s.train(object{"seed": seed})
	memory := s.peakMegabytes()
	e := s.evaluate(run.ID, 500, 20)
	database := s.databaseMegabytes()

	missed := ""
	for _, bound := range []struct {
		name string
		met  bool
	}{
		{"95% wins", e.WinRate >= 0.95},
		{"mean 395", e.MeanScore >= 395},
		{"15,000 moves", e.MeanStepsToWin != nil && *e.MeanStepsToWin <= 15_000},
		{"180 s", run.wall <= 180},
		{"512 MB", memory <= 512},
		{"a fifth evaluating", run.evaluating <= 0.2},
		{"5% storing", run.storing < 0.05},
		{"50 MB stored", database <= 50},
	} {
		if !bound.met {
			missed += "**" + bound.name + "** "
		}
	}
	b.row("Default run, seed | Time | Evaluating | Storing | Peak memory | Database | Wins in 500 fresh games | Mean score | Moves a win | Targets missed",
		fmt.Sprint(seed), duration(run.wall), percent(run.evaluating), percent(run.storing), whole(memory)+" MB", whole(database)+" MB",
		percent(e.WinRate), fmt.Sprintf("%.1f", e.MeanScore), movesAWin(e), cmp.Or(missed, "none"))
}

func movesAWin(e eval.Evaluation) string {
	if e.MeanStepsToWin == nil {
		return ""
	}
	return whole(*e.MeanStepsToWin)
}

// learningControls takes away first the learning and then the sensors. A run of
// one step ends before its first update.
func (b *bench) learningControls() {
	s := b.serve(b.bothCores())
	defer s.stop()
	for _, settings := range []object{{"max_steps": 1}, {"observation": "flags"}} {
		for _, seed := range b.seeds {
			settings["seed"] = seed
			e := s.evaluate(s.train(settings).ID, 500, 20)
			b.row("Control | Wins in 500 fresh games | Mean score",
				fmt.Sprintf("`%s`", must(json.Marshal(settings))), percent(e.WinRate), fmt.Sprintf("%.1f", e.MeanScore))
		}
	}
}

func (b *bench) builtIn() {
	s := b.serve(b.bothCores())
	defer s.stop()
	for _, c := range []struct {
		policy               string
		width, height, games int
	}{
		{"classic", 32, 24, 1000}, {"rays", 20, 20, 1000}, {"spatial", 20, 20, 1000},
		{"spatial", 6, 6, 200}, {"spatial", 7, 7, 200}, {"spatial", 6, 9, 200}, {"spatial", 10, 10, 200}, {"spatial", 13, 8, 200},
		{"spatial", 15, 15, 200}, {"spatial", 32, 6, 200}, {"spatial", 21, 21, 200}, {"spatial", 31, 23, 200}, {"spatial", 32, 24, 200},
	} {
		e := call[eval.Evaluation](s, "/policy/evaluate", object{"policy": c.policy, "width": c.width, "height": c.height, "games": c.games, "seed": b.seeds[0]})
		fill := (e.MeanScore + snake.StartLength) / float64(c.width*c.height)
		b.row("Built-in policy | Board | Games | Mean score | Mean fill | Wins | Moves a win",
			"`"+c.policy+"`", fmt.Sprint(c.width, "x", c.height), whole(c.games), fmt.Sprintf("%.1f", e.MeanScore), percent(fill), percent(e.WinRate), movesAWin(e))
	}
}
