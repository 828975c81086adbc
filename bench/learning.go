package main

import (
	"cmp"
	"fmt"

	"gonum.org/v1/gonum/stat"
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

	moves, missed := "", ""
	if e.MeanStepsToWin != nil {
		moves = whole(*e.MeanStepsToWin)
	}
	for _, bound := range []struct {
		name string
		met  bool
	}{
		{"95% wins", e.WinRate >= 0.95},
		{"mean 395", e.MeanScore >= 395},
		{"15,000 moves", e.MeanStepsToWin != nil && *e.MeanStepsToWin <= 15_000},
		{"180 s", run.wall <= 180},
		{"512 MB", memory <= 512},
	} {
		if !bound.met {
			missed += "**" + bound.name + "** "
		}
	}
	b.row("Default run, seed | Time | Peak memory | Storing | Wins in 500 fresh games | Mean score | Moves a win | Targets missed",
		fmt.Sprint(seed), duration(run.wall), whole(memory)+" MB", percent(run.storing),
		percent(e.WinRate), fmt.Sprintf("%.1f", e.MeanScore), moves, cmp.Or(missed, "none"))
}
