package eval

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/snakeq/snakeq/engine/snake"
)

var board = Options{Width: 20, Height: 20}

func matchOf(games int, game func(i int) Result) Match {
	match := make(Match, games)
	for i := range match {
		match[i].Result = game(i)
	}
	return match
}

func won(moves int) Result  { return Result{Score: 397, Steps: moves, Outcome: snake.Won} }
func lost(score int) Result { return Result{Score: score, Outcome: snake.Body} }

func TestBetterMeansWinsThenScoreThenMoves(t *testing.T) {
	bestFirst := [][]Result{
		{won(100), won(100)}, {won(900), won(900)}, {won(900), lost(5)}, {won(100), lost(4)}, {lost(396), lost(396)}, {lost(0), lost(1)},
	}
	var merits []Merit
	for _, games := range bestFirst {
		merits = append(merits, matchOf(2, func(i int) Result { return games[i] }).Summary(board).Merit())
	}
	for i := 1; i < len(merits); i++ {
		if Order(merits[i-1], merits[i]) >= 0 || Order(merits[i], merits[i-1]) <= 0 {
			t.Errorf("%v does not rank above %v", bestFirst[i-1], bestFirst[i])
		}
	}
	tenth, fifth := 0.1, 0.2
	if Order(meritOf(tenth+fifth, 1, nil), meritOf(0.3, 2, nil)) <= 0 {
		t.Error("a rounding error in the wins decides")
	}
}

// The first is a binomial sum. The others are R's t.test on its sleep data, paired and not.
func TestPValues(t *testing.T) {
	drug1 := []float64{0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2}
	drug2 := []float64{1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4}
	var leads []float64
	for i := range drug1 {
		leads = append(leads, drug2[i]-drug1[i])
	}
	for _, test := range [][2]float64{
		{signTest(9, 1).p, 2 * 11.0 / 1024},
		{pairedTTest(leads).p, 0.002833},
		{welchTest(sampleOf(drug1), sampleOf(drug2)).p, 0.07939},
		{pairedTTest([]float64{2, 2, 2}).p, 0.25},
	} {
		if got, want := test[0], test[1]; math.Abs(got/want-1) > 1e-3 {
			t.Errorf("p is %v, want %v", got, want)
		}
	}
}

func TestComparisonVerdicts(t *testing.T) {
	losing := func(losses, moves int) Match {
		return matchOf(100, func(i int) Result {
			if i < losses {
				return lost(396)
			}
			return won(moves + i)
		})
	}
	varied := func(lead int) Match { return matchOf(100, func(i int) Result { return lost(3*i + lead*(i%2)) }) }
	for want, matches := range map[string][]Match{
		"b ranks first. It beats a on wins, with 95% confidence.":                          {losing(10, 1000), losing(0, 2000)},
		"b ranks first. It beats a on moves, with 95% confidence.":                         {losing(1, 2000), losing(0, 1000)},
		"b ranks first. Its lead over a could be chance, and on moves it is really worse.": {losing(1, 1000), losing(0, 2000)},
		"b ranks first. Its lead over a could be chance; more games may settle that.":      {losing(1, 1000), losing(0, 1000)},
		"a ranks first. Its results are identical to those of b.":                          {losing(3, 1000), losing(3, 1000)},
		// The intervals overlap almost wholly, and only pairing the games shows the gap.
		"b ranks first. It beats a on score, with 95% confidence.": {varied(0), varied(1)},
		"c ranks first. It beats b, a and d on wins, with 95% confidence. Further down, b beats a on score; a and d have identical results.": {
			varied(0), varied(1), losing(0, 1000), varied(0),
		},
	} {
		var entrants []Entrant
		for i, match := range matches {
			entrants = append(entrants, Entrant{Name: string(rune('a' + i)), Match: match})
		}
		if got := Compare(entrants, board).Verdict; got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

// sameStrength plays like a policy that wins most games and sometimes crashes early.
func sameStrength(draw *rand.Rand, games int, winRate float64) Match {
	return matchOf(games, func(int) Result {
		if draw.Float64() < winRate {
			return won(12000 + draw.IntN(2000))
		}
		return lost(draw.IntN(397))
	})
}

func TestEqualPlayersAreSeldomToldApart(t *testing.T) {
	const rankings = 300
	draw := rand.New(rand.NewPCG(1, 1))
	var ofGames, ofSeeds int
	for range rankings {
		var matches []Match
		var seeds []Seeds
		var gameMerits, seedMerits []Merit
		for range 6 {
			match, runs := sameStrength(draw, 50, 0.8), Seeds{}
			for range 4 {
				runs = append(runs, sameStrength(draw, 50, 0.5+0.4*draw.Float64()).Summary(board))
			}
			matches, gameMerits = append(matches, match), append(gameMerits, match.Summary(board).Merit())
			seeds, seedMerits = append(seeds, runs), append(seedMerits, runs.Average().Merit())
		}
		var gameGaps, seedGaps []GapKind
		for i := range matches {
			for j := range i {
				gameGaps = append(gameGaps, pairedGap(matches[i], matches[j], Threshold(gameMerits)).Kind)
				seedGaps = append(seedGaps, seeds[i].Gap(seeds[j], Threshold(seedMerits)).Kind)
			}
		}
		if slices.Min(gameGaps) < Unclear {
			ofGames++
		}
		if slices.Min(seedGaps) < Unclear {
			ofSeeds++
		}
	}
	if ofGames > rankings/20 || ofSeeds > rankings/20 {
		t.Errorf("of %d rankings of six equals, %d by games and %d by seeds have a real gap", rankings, ofGames, ofSeeds)
	}
}

func TestTheScoreIntervalCoversRareCrashes(t *testing.T) {
	draw := rand.New(rand.NewPCG(2, 2))
	for _, games := range []int{16, 100} {
		for _, winRate := range []float64{0.8, 0.95, 0.99} {
			truth, covered := 397*winRate+198*(1-winRate), 0
			for range 1000 {
				if interval := sameStrength(draw, games, winRate).Summary(board).MeanScoreCI95; interval[0] <= truth && truth <= interval[1] {
					covered++
				}
			}
			if covered < 930 {
				t.Errorf("with %d games at a win rate of %v, %d of 1000 intervals hold the true mean", games, winRate, covered)
			}
		}
	}
}

func TestIntervalsAcrossSeeds(t *testing.T) {
	seedsScoring := func(games ...Result) (s Seeds) {
		for _, game := range games {
			s = append(s, matchOf(100, func(int) Result { return game }).Summary(board))
		}
		return s
	}
	const margin = 4.302653 * 2 / 1.7320508 // t with 2 degrees of freedom, times the standard error
	for want, seeds := range map[Interval]Seeds{
		{10 - margin, 10 + margin}:  seedsScoring(lost(8), lost(10), lost(12)),
		{0, 397}:                    seedsScoring(lost(1), lost(390)),
		{397 * 200 / 203.8415, 397}: seedsScoring(won(1), won(1)),
	} {
		if got := *seeds.Average().MeanScoreCI95; math.Abs(got[0]-want[0]) > 1e-3 || math.Abs(got[1]-want[1]) > 1e-3 {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	flawless, oneLoss := results(100, 0, 0), results(99, 1, 396)
	if gap := (Seeds{flawless, flawless}).Gap(Seeds{oneLoss, oneLoss}, 0.05); gap.Kind != Unclear {
		t.Errorf("200 wins against 198 give %+v", gap)
	}
}
