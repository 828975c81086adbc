package eval

import (
	"slices"

	"github.com/snakeq/snakeq/engine/snake"
)

// Evaluation sums up a player's games.
type Evaluation struct {
	Games         int      `json:"games"`
	Width         int      `json:"width"`
	Height        int      `json:"height"`
	MeanScore     float64  `json:"mean_score"`
	MeanScoreCI95 Interval `json:"mean_score_ci95"`
	// ScoreStdDev is nil in an evaluation that was stored without it.
	ScoreStdDev *float64 `json:"score_std_dev"`
	MaxScore    int      `json:"max_score"`
	WinRate     float64  `json:"win_rate"`
	WinRateCI95 Interval `json:"win_rate_ci95"`
	// MeanStepsToWin is nil when no game was won, and its interval needs two wins.
	MeanStepsToWin     *float64  `json:"mean_steps_to_win"`
	MeanStepsToWinCI95 *Interval `json:"mean_steps_to_win_ci95"`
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
//
// It differs from Order because it must choose among evaluations of different lengths, with no test to
// say which gaps are luck.
func (e Evaluation) SelectionScore() float64 {
	student := e.MeanScoreCI95 // as it is in an evaluation stored without a deviation
	if e.ScoreStdDev != nil {
		student = sample{float64(e.Games), e.MeanScore, *e.ScoreStdDev}.studentInterval(e.perfectScore())
	}
	score := student[0] / e.perfectScore()
	if e.MeanStepsToWin != nil {
		area := float64(e.Width * e.Height)
		score += e.WinRateCI95[0] / (1 + *e.MeanStepsToWin/(area*area))
	}
	return score
}

func (e Evaluation) perfectScore() float64 { return float64(e.Width*e.Height - snake.StartLength) }

// newRecord is the least score that would beat all its games, if any can.
func (e Evaluation) newRecord() float64 { return min(float64(e.MaxScore+1), e.perfectScore()) }

// Summary sums up the games, which must all have ended.
func (m Match) Summary(options Options) Evaluation {
	e := Evaluation{Games: len(m), Width: options.Width, Height: options.Height}
	scores := make([]float64, len(m))
	var counts [snake.Stalled + 1]int
	var stepsToWin []float64
	for i, result := range m {
		scores[i] = float64(result.Score)
		e.MaxScore = max(e.MaxScore, result.Score)
		e.Steps += int64(result.Steps)
		counts[result.Outcome]++
		if result.Outcome == snake.Won {
			stepsToWin = append(stepsToWin, float64(result.Steps))
		}
	}
	e.Outcomes = Outcomes{Wall: counts[snake.Wall], Body: counts[snake.Body], Won: counts[snake.Won], Stalled: counts[snake.Stalled]}
	e.PredictedQ, e.EarnedReturn = m.meanValues()
	if e.Outcomes.Won > 0 {
		moves := sampleOf(stepsToWin)
		e.MeanStepsToWin, e.MeanStepsToWinCI95 = &moves.mean, movesInterval(moves)
	}

	score := sampleOf(scores)
	e.MeanScore, e.ScoreStdDev = score.mean, &score.deviation
	e.MeanScoreCI95 = union(score.studentInterval(e.perfectScore()), unseenInterval(score.mean, score.count, e.newRecord()))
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
