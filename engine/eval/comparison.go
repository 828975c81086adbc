package eval

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/snakeq/snakeq/engine/snake"
)

// Entrant is a player, with its games.
type Entrant struct {
	Name  string
	Bot   bool
	Match Match
}

// Comparison ranks players on the same games.
type Comparison struct {
	Games   int     `json:"games"`
	Seed    uint64  `json:"seed"`
	Width   int     `json:"width"`
	Height  int     `json:"height"`
	Verdict string  `json:"verdict"`
	Ranking []Entry `json:"ranking"`
}

// Entry is one player's row in a comparison.
type Entry struct {
	Policy string `json:"policy"`
	Bot    bool   `json:"bot"`
	Standing
	Evaluation
}

// Compare ranks at least one entrant. All must have played the games of options.
func Compare(entrants []Entrant, options Options) Comparison {
	type row struct {
		Entrant
		evaluation Evaluation
	}
	rows := make([]row, len(entrants))
	for i, entrant := range entrants {
		rows[i] = row{entrant, entrant.Match.Summary(options)}
	}
	slices.SortStableFunc(rows, func(a, b row) int { return Order(a.evaluation.Merit(), b.evaluation.Merit()) })

	names, merits := make([]string, len(rows)), make([]Merit, len(rows))
	for i, r := range rows {
		names[i], merits[i] = r.Name, r.evaluation.Merit()
	}
	threshold := Threshold(merits)
	standings, verdict := Judge(names, "more games", func(upper, lower int) Gap { return pairedGap(rows[upper].Match, rows[lower].Match, threshold) })
	c := Comparison{Games: options.Games, Seed: options.Seed, Width: options.Width, Height: options.Height, Verdict: verdict}
	for i, r := range rows {
		c.Ranking = append(c.Ranking, Entry{r.Name, r.Bot, standings[i], r.evaluation})
	}
	return c
}

// pairedGap compares two players game by game. Moves count only in the games that both won.
func pairedGap(upper, lower Match, threshold float64) Gap {
	if slices.EqualFunc(upper, lower, func(a, b Episode) bool { return a.Result == b.Result }) {
		return Gap{Kind: Identical}
	}
	var onlyUpperWon, onlyLowerWon int
	var scoreLeads, movesSaved []float64
	for i, a := range upper {
		b := lower[i]
		scoreLeads = append(scoreLeads, float64(a.Score-b.Score))
		switch {
		case a.Outcome == snake.Won && b.Outcome == snake.Won:
			movesSaved = append(movesSaved, float64(b.Steps-a.Steps))
		case a.Outcome == snake.Won:
			onlyUpperWon++
		case b.Outcome == snake.Won:
			onlyLowerWon++
		}
	}
	return gapOf([measures]difference{Wins: signTest(onlyUpperWon, onlyLowerWon), Score: pairedTTest(scoreLeads), Moves: pairedTTest(movesSaved)}, threshold)
}

// signTest asks whether a fair coin could split the games so unevenly. On wins it is McNemar's exact test.
func signTest(ahead, behind int) difference {
	if ahead == behind {
		return noEvidence
	}
	tail := distuv.Binomial{N: float64(ahead + behind), P: 0.5}.CDF(float64(min(ahead, behind)))
	return difference{float64(ahead - behind), 2 * tail}
}

// pairedTTest asks whether the mean of the leads could be 0.
func pairedTTest(leads []float64) difference {
	if len(leads) < 2 {
		return noEvidence
	}
	s := sampleOf(leads)
	// Leads are whole numbers, so a few may be equal by chance, and t infinite. No test can be surer than
	// that many tosses of a coin all falling the same way.
	surest := math.Ldexp(2, -len(leads))
	return difference{s.mean, max(surest, studentP(s.mean, s.standardError(), s.count-1))}
}

// studentP is the two-sided p-value of a lead by Student's t.
func studentP(lead, standardError, freedom float64) float64 {
	switch {
	case lead == 0:
		return 1
	case standardError == 0:
		return 0
	}
	return 2 * distuv.StudentsT{Sigma: 1, Nu: freedom}.Survival(math.Abs(lead)/standardError)
}
