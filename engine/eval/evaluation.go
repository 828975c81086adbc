package eval

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/snakeq/snakeq/engine/snake"
)

// Evaluation sums up a policy's greedy games.
type Evaluation struct {
	Games         int        `json:"games"`
	Width         int        `json:"width"`
	Height        int        `json:"height"`
	MeanScore     float64    `json:"mean_score"`
	MeanScoreCI95 [2]float64 `json:"mean_score_ci95"`
	MaxScore      int        `json:"max_score"`
	WinRate       float64    `json:"win_rate"`
	WinRateCI95   [2]float64 `json:"win_rate_ci95"`
	// MeanStepsToWin is nil when no game was won.
	MeanStepsToWin *float64 `json:"mean_steps_to_win"`
	// Steps counts the moves of all the games.
	Steps    int64    `json:"steps"`
	Outcomes Outcomes `json:"outcomes"`
	// The mean Q-value of the moves made, and the mean discounted return that followed them.
	PredictedQ   *float64 `json:"predicted_q"`
	EarnedReturn *float64 `json:"earned_return"`
}

// Outcomes counts games by how they ended.
type Outcomes struct {
	Wall    int `json:"wall"`
	Body    int `json:"body"`
	Won     int `json:"won"`
	Stalled int `json:"stalled"`
}

// SelectionScore ranks the checkpoints of a run: the share of the board filled plus the
// share of games won. Each counts at the low end of its interval, so a steady
// result beats a lucky one. Slow wins count for less: on 20x20, 1,600 more
// moves a win cost about as much as one win in a hundred.
func (e Evaluation) SelectionScore() float64 {
	score := e.MeanScoreCI95[0] / e.perfectScore()
	if e.MeanStepsToWin != nil {
		area := float64(e.Width * e.Height)
		score += e.WinRateCI95[0] / (1 + *e.MeanStepsToWin/(area*area))
	}
	return score
}

func (e Evaluation) perfectScore() float64 { return float64(e.Width*e.Height - snake.StartLength) }

// Summary sums up the games, which must all have ended.
func (m Match) Summary(options Options) Evaluation {
	e := Evaluation{Games: len(m), Width: options.Width, Height: options.Height}
	scores := make([]float64, len(m))
	var counts [snake.Stalled + 1]int
	var stepsToWin float64
	for i, result := range m {
		scores[i] = float64(result.Score)
		e.MaxScore = max(e.MaxScore, result.Score)
		e.Steps += int64(result.Steps)
		counts[result.Outcome]++
		if result.Outcome == snake.Won {
			stepsToWin += float64(result.Steps)
		}
	}
	e.Outcomes = Outcomes{Wall: counts[snake.Wall], Body: counts[snake.Body], Won: counts[snake.Won], Stalled: counts[snake.Stalled]}
	e.PredictedQ, e.EarnedReturn = m.meanValues()
	if e.Outcomes.Won > 0 {
		e.MeanStepsToWin = new(stepsToWin / float64(e.Outcomes.Won))
	}

	mean, margin := MeanAndMargin(scores)
	e.MeanScore = mean
	e.MeanScoreCI95 = [2]float64{max(0, mean-margin), min(e.perfectScore(), mean+margin)}
	e.WinRate = float64(e.Outcomes.Won) / float64(e.Games)
	e.WinRateCI95 = wilsonInterval(e.WinRate, float64(e.Games))
	return e
}

// BestCase is the evaluation if all the games still to be dealt were won, at the pace of the wins so far.
func (m Match) BestCase(options Options) Evaluation {
	soFar := m.Summary(options)
	win := Result{Score: int(soFar.perfectScore()), Outcome: snake.Won}
	if soFar.MeanStepsToWin != nil {
		win.Steps = int(*soFar.MeanStepsToWin)
	}
	return slices.Concat(m, slices.Repeat(Match{{Result: win}}, options.Games-len(m))).Summary(options)
}

// MeanAndMargin returns the mean of a sample and half the width of its 95%
// interval by Student's t. The margin of a single value is infinite.
func MeanAndMargin(sample []float64) (mean, margin float64) {
	if len(sample) == 1 {
		return sample[0], math.Inf(1)
	}
	n := float64(len(sample))
	mean, deviation := stat.MeanStdDev(sample, nil)
	return mean, distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975) * stat.StdErr(deviation, n)
}

// wilsonInterval is a 95% interval for a rate that stays honest at 0 and 1.
func wilsonInterval(rate, n float64) [2]float64 {
	const z = 1.959964
	centre := (rate + z*z/(2*n)) / (1 + z*z/n)
	margin := z * math.Sqrt(rate*(1-rate)/n+z*z/(4*n*n)) / (1 + z*z/n)
	interval := [2]float64{centre - margin, centre + margin}
	// At the ends, rounding must not leave a sliver that looks like evidence.
	switch rate {
	case 0:
		interval[0] = 0
	case 1:
		interval[1] = 1
	}
	return interval
}
