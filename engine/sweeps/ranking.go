package sweeps

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/snakeq/snakeq/engine/eval"
	"github.com/snakeq/snakeq/engine/snake"
)

// Rank is one variant's place in a sweep. Its means are across seeds, of each run's best evaluation.
type Rank struct {
	Rank          int            `json:"rank"`
	Settings      map[string]any `json:"settings"`
	RunIDs        []string       `json:"run_ids"`
	Evaluated     int            `json:"evaluated"`
	MeanScore     *float64       `json:"mean_score"`
	MeanScoreCI95 *[2]float64    `json:"mean_score_ci95"` // Student's t; needs two seeds
	WinRate       *float64       `json:"win_rate"`
	BeatsNext     bool           `json:"beats_next"` // by Welch's test at 95%

	mean, varianceOfMean float64
	width, height        int // of the board that it was evaluated on
}

// rank orders a sweep's variants by mean score. Those without an evaluation come last.
func rank(settings []map[string]any, trials []Trial) []Rank {
	ranking := make([]Rank, len(settings))
	scores, wins := make([][]float64, len(settings)), make([][]float64, len(settings))
	for v := range ranking {
		ranking[v] = Rank{Settings: settings[v], RunIDs: []string{}, mean: math.Inf(-1)}
	}
	for _, trial := range trials {
		v := trial.Variant
		ranking[v].RunIDs = append(ranking[v].RunIDs, trial.RunID)
		if best := trial.Best; best != nil {
			scores[v], wins[v] = append(scores[v], best.MeanScore), append(wins[v], best.WinRate)
			ranking[v].width, ranking[v].height = best.Width, best.Height
		}
	}
	for v := range ranking {
		ranking[v].summarize(scores[v], wins[v])
	}
	slices.SortStableFunc(ranking, func(a, b Rank) int { return cmp.Compare(b.mean, a.mean) })
	for i := range ranking {
		ranking[i].Rank = i + 1
		ranking[i].BeatsNext = i+1 < len(ranking) && ranking[i].beats(ranking[i+1])
	}
	return ranking
}

func (r *Rank) summarize(scores, wins []float64) {
	if r.Evaluated = len(scores); r.Evaluated == 0 {
		return
	}
	mean, margin := eval.MeanAndMargin(scores)
	r.mean, r.MeanScore, r.WinRate = mean, &mean, new(stat.Mean(wins, nil))
	if r.Evaluated > 1 {
		r.varianceOfMean = stat.Variance(scores, nil) / float64(r.Evaluated)
		perfect := float64(r.width*r.height - snake.StartLength)
		r.MeanScoreCI95 = &[2]float64{max(0, mean-margin), min(perfect, mean+margin)}
	}
}

func (r Rank) beats(other Rank) bool {
	if r.Evaluated < 2 || other.Evaluated < 2 {
		return false
	}
	a, b := r.varianceOfMean, other.varianceOfMean
	if a+b == 0 {
		return r.mean > other.mean
	}
	freedom := (a + b) * (a + b) / (a*a/float64(r.Evaluated-1) + b*b/float64(other.Evaluated-1))
	return (r.mean-other.mean)/math.Sqrt(a+b) > distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(0.975)
}

// verdict says in plain words how far a ranking can be trusted.
func verdict(ranking []Rank, unfinished, failed int) string {
	var words string
	switch best := ranking[0]; {
	case best.Evaluated == 0:
		words = "No run has been evaluated."
	case len(ranking) == 1:
		words = "There is one combination of settings, so nothing to compare it with."
	case best.BeatsNext:
		words = fmt.Sprintf("%s beats the next best, %s, with 95%% confidence.", describe(best.Settings), describe(ranking[1].Settings))
	default:
		words = fmt.Sprintf("There are too few seeds to tell %s from the next best, %s.", describe(best.Settings), describe(ranking[1].Settings))
	}
	onAnotherBoard := func(r Rank) bool {
		return r.Evaluated > 0 && (r.width != ranking[0].width || r.height != ranking[0].height)
	}
	if slices.ContainsFunc(ranking, onAnotherBoard) {
		words += " The scores come from boards of different sizes, so they are not like for like; give width and height in base to compare on one."
	}
	if failed > 0 {
		words += fmt.Sprintf(" Failed runs (%d) count with their best evaluation, if they had one.", failed)
	}
	if unfinished > 0 {
		words += fmt.Sprintf(" Unfinished runs (%d) may change this.", unfinished)
	}
	return words
}
