package sweeps

import (
	"math"
	"strings"
	"testing"

	"github.com/snakeq/snakeq/engine/eval"
)

func rankScores(scores ...[]float64) []Rank {
	var settings []map[string]any
	var trials []Trial
	for v, seeds := range scores {
		settings = append(settings, map[string]any{"v": v})
		for _, score := range seeds {
			trials = append(trials, Trial{Variant: v, Best: &eval.Evaluation{Width: 20, Height: 20, MeanScore: score}})
		}
	}
	return rank(settings, trials)
}

func TestIntervalAcrossSeedsIsStudents(t *testing.T) {
	const margin = 4.302653 * 2 / 1.7320508 // t with 2 degrees of freedom, times the standard error
	interval := rankScores([]float64{8, 10, 12})[0].MeanScoreCI95
	if math.Abs(interval[0]-(10-margin)) > 1e-5 || math.Abs(interval[1]-(10+margin)) > 1e-5 {
		t.Errorf("got %v, want 10 ± %v", *interval, margin)
	}
}

func TestIntervalStaysWithinPossibleScores(t *testing.T) {
	if interval := *rankScores([]float64{1, 390})[0].MeanScoreCI95; interval != [2]float64{0, 397} {
		t.Errorf("got %v, want 0 to 397", interval)
	}
}

func TestVerdictNotesDifferentBoards(t *testing.T) {
	for width, want := range map[int]bool{20: false, 32: true} {
		trials := []Trial{{Best: &eval.Evaluation{Width: 20, Height: 20}}, {Variant: 1, Best: &eval.Evaluation{Width: width, Height: 20}}}
		if got := verdict(rank(make([]map[string]any, 3), trials), 0, 0); strings.Contains(got, "different sizes") != want {
			t.Errorf("with widths 20 and %d the verdict is %q", width, got)
		}
	}
}

func TestVerdicts(t *testing.T) {
	// With three seeds each and a deviation of 2, a difference must pass 2.776 * sqrt(8/3) = 4.53.
	for want, scores := range map[string][][]float64{
		"v=1 beats the next best, v=0":                    {{8, 10, 12}, {12.6, 14.6, 16.6}},
		"too few seeds to tell v=1 from the next best":    {{8, 10, 12}, {12.5, 14.5, 16.5}},
		"too few seeds to tell v=0 from the next best":    {{100}, {1}},
		"too few seeds to tell v=0 from":                  {{397, 397}, {397, 397}},
		"tell v=1 from the next best, v=0":                {{}, {0, 0}},
		"No run has been evaluated":                       {{}, {}},
		"one combination of settings, so nothing to comp": {{1, 2}},
	} {
		if got := verdict(rankScores(scores...), 0, 0); !strings.Contains(got, want) {
			t.Errorf("%v: got %q, want %q", scores, got, want)
		}
	}
}
