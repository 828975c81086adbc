package eval

import (
	"math"
	"slices"
)

// Seeds holds the evaluations of runs that differ only in their seed. Training varies far more than games
// do, so each run counts as one observation, however many games it played.
type Seeds []Evaluation

// Average is the mean of each figure across seeds. A figure is nil if no seed has it, and an interval needs two.
type Average struct {
	MeanScore          *float64  `json:"mean_score"`
	MeanScoreCI95      *Interval `json:"mean_score_ci95"`
	WinRate            *float64  `json:"win_rate"`
	WinRateCI95        *Interval `json:"win_rate_ci95"`
	MeanStepsToWin     *float64  `json:"mean_steps_to_win"`
	MeanStepsToWinCI95 *Interval `json:"mean_steps_to_win_ci95"`
	PredictedQ         *float64  `json:"predicted_q"`
	EarnedReturn       *float64  `json:"earned_return"`
}

// Merit is what ranks an average. One of no seeds ranks last.
func (a Average) Merit() Merit {
	if a.MeanScore == nil {
		return Merit{Wins: math.Inf(-1)}
	}
	return meritOf(*a.WinRate, *a.MeanScore, a.MeanStepsToWin)
}

// Average takes Student's interval across the seeds, and widens it to what their games together can show.
func (s Seeds) Average() Average {
	if len(s) == 0 {
		return Average{}
	}
	score, wins, moves := s.sample(Score), s.sample(Wins), s.sample(Moves)
	a := Average{
		MeanScore: &score.mean, WinRate: &wins.mean, MeanStepsToWinCI95: movesInterval(moves),
		PredictedQ:   s.meanOf(func(e Evaluation) *float64 { return e.PredictedQ }),
		EarnedReturn: s.meanOf(func(e Evaluation) *float64 { return e.EarnedReturn }),
	}
	if moves.count > 0 {
		a.MeanStepsToWin = &moves.mean
	}
	if len(s) > 1 {
		var games, record float64
		for _, e := range s {
			games, record = games+float64(e.Games), max(record, e.newRecord())
		}
		a.MeanScoreCI95 = new(union(score.studentInterval(s[0].perfectScore()), unseenInterval(score.mean, games, record)))
		a.WinRateCI95 = new(union(wins.studentInterval(1), wilsonInterval(wins.mean, games)))
	}
	return a
}

// figure is one measure of an evaluation, with its interval. Either may be nil.
func (e Evaluation) figure(m Measure) (*float64, *Interval) {
	switch m {
	case Wins:
		return &e.WinRate, &e.WinRateCI95
	case Score:
		return &e.MeanScore, &e.MeanScoreCI95
	}
	return e.MeanStepsToWin, e.MeanStepsToWinCI95
}

func (s Seeds) sample(m Measure) sample {
	return s.sampleOf(func(e Evaluation) *float64 {
		value, _ := e.figure(m)
		return value
	})
}

// sampleOf leaves out the seeds that lack the figure. Its count may be 0.
func (s Seeds) sampleOf(figure func(Evaluation) *float64) sample {
	var values []float64
	for _, e := range s {
		if value := figure(e); value != nil {
			values = append(values, *value)
		}
	}
	if values == nil {
		return sample{}
	}
	return sampleOf(values)
}

func (s Seeds) meanOf(figure func(Evaluation) *float64) *float64 {
	if values := s.sampleOf(figure); values.count > 0 {
		return &values.mean
	}
	return nil
}

// Gap compares these seeds with those of a result that ranks below, by Welch's test on each measure.
func (s Seeds) Gap(lower Seeds, threshold float64) Gap {
	if slices.EqualFunc(s, lower, func(a, b Evaluation) bool { return a.Merit() == b.Merit() }) {
		return Gap{Kind: Identical}
	}
	var differences [measures]difference
	for m := range measures {
		differences[m] = welchTest(s.noisySample(m), lower.noisySample(m))
	}
	differences[Moves].lead *= -1
	return gapOf(differences, threshold)
}

// noisySample has at least the deviation that the games alone would cause. A few seeds may agree by luck.
func (s Seeds) noisySample(m Measure) sample {
	noise := s.sampleOf(func(e Evaluation) *float64 {
		if _, interval := e.figure(m); interval != nil {
			return new((interval[1] - interval[0]) / (2 * z))
		}
		return nil
	})
	values := s.sample(m)
	values.deviation = max(values.deviation, noise.mean)
	return values
}

// welchTest asks whether two samples could have the same mean.
func welchTest(a, b sample) difference {
	if a.count < 2 || b.count < 2 {
		return noEvidence
	}
	varianceA, varianceB := a.deviation*a.deviation/a.count, b.deviation*b.deviation/b.count
	variance := varianceA + varianceB
	freedom := variance * variance / (varianceA*varianceA/(a.count-1) + varianceB*varianceB/(b.count-1))
	return difference{a.mean - b.mean, studentP(a.mean-b.mean, math.Sqrt(variance), freedom)}
}
