package eval

import (
	"math"
	"slices"
)

// Measure is one of the things by which a result can be better.
type Measure uint8

// The one rule for "better": more wins, then a higher score, then fewer moves for a win.
const (
	Wins Measure = iota
	Score
	Moves
	measures
)

func (m Measure) String() string { return [...]string{"wins", "score", "moves"}[m] }

// Merit holds a result's measures, signed so that more is better.
type Merit [measures]float64

func meritOf(winRate, meanScore float64, meanStepsToWin *float64) Merit {
	merit := Merit{Wins: winRate, Score: meanScore}
	if meanStepsToWin != nil {
		merit[Moves] = -*meanStepsToWin
	}
	// Equal means that were summed in another order must tie, so that the next measure decides.
	for m := range merit {
		merit[m] = math.Round(merit[m] * 1e9)
	}
	return merit
}

// Merit is what ranks an evaluation.
func (e Evaluation) Merit() Merit { return meritOf(e.WinRate, e.MeanScore, e.MeanStepsToWin) }

// Order sorts the better result first.
func Order(a, b Merit) int { return slices.Compare(b[:], a[:]) }

// difference is a test of one measure between two results.
type difference struct {
	lead float64 // above 0 if the first is better
	p    float64 // the two-sided p-value
}

var noEvidence = difference{p: 1}

// Threshold is the p-value under which a gap in a ranking of these results counts as real. The 5% risk of
// calling any gap real by mistake is shared out (Bonferroni's correction) among all pairs, since the
// results decide which become neighbours, and among the measures on which the results can differ.
func Threshold(merits []Merit) float64 {
	var varying, winners int
	for _, m := range [...]Measure{Wins, Score} {
		if slices.ContainsFunc(merits, func(merit Merit) bool { return merit[m] != merits[0][m] }) {
			varying++
		}
	}
	for _, merit := range merits {
		if merit[Wins] > 0 {
			winners++
		}
	}
	pairs := func(n int) int { return n * (n - 1) / 2 }
	return 0.05 / float64(max(1, varying*pairs(len(merits))+pairs(winners)))
}

// Gap is what can be said of a result and one that ranks below it.
type Gap struct {
	Kind    GapKind
	Measure Measure // on which a Real or Reversed gap is more than chance
	Reason  string  // why a gap is Unfair
}

// GapKind sorts gaps, in the order that a verdict speaks of them.
type GapKind uint8

const (
	Real      GapKind = iota // the upper result is better
	Reversed                 // the upper leads only by chance, and is worse on a later measure
	Unclear                  // it could be chance
	Identical                // there is none
	Unfair                   // the two did not have the same task
)

// gapOf applies the rule for "better" to the differences that are more than chance.
func gapOf(differences [measures]difference, threshold float64) Gap {
	for m, d := range differences {
		switch {
		case d.p >= threshold:
		case d.lead > 0:
			return Gap{Kind: Real, Measure: Measure(m)}
		default:
			return Gap{Kind: Reversed, Measure: Measure(m)}
		}
	}
	return Gap{Kind: Unclear}
}
