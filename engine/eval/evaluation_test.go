package eval

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/snakeq/snakeq/engine/builtin"
	"github.com/snakeq/snakeq/engine/cores"
	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/sense"
	"github.com/snakeq/snakeq/engine/snake"
)

func TestEvaluationDependsOnTheSeedAndNotOnTheCores(t *testing.T) {
	p, _ := builtin.Policy("classic")
	evaluate := func(seed uint64, threads int) Evaluation {
		e, err := Evaluate(context.Background(), p, Options{Games: 101, Width: 7, Height: 9, Seed: seed}, cores.NewBudget(threads))
		if err != nil {
			t.Fatal(err)
		}
		return e
	}
	e := evaluate(0, 1)
	if o := e.Outcomes; o.Wall+o.Body+o.Won+o.Stalled != 101 {
		t.Errorf("101 games ended as %+v", o)
	}
	if !reflect.DeepEqual(e, evaluate(0, 3)) || reflect.DeepEqual(e, evaluate(1, 1)) {
		t.Error("the cores changed the result, or the seed did not")
	}
}

func TestAPolicyThatOverflowsIsNotScored(t *testing.T) {
	huge, err := nn.FromLayers([]nn.Layer{{In: 11, Out: 3, Weight: slices.Repeat([]float32{math.MaxFloat32}, 33), Bias: make([]float32, 3)}})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := Evaluate(context.Background(), policy.Policy{Observation: sense.Flags, Network: huge}, Options{Games: 20, Width: 8, Height: 8}, cores.NewBudget(1)); !errors.Is(err, policy.ErrOverflow) {
		t.Errorf("got %v, want an overflow", err)
	}
}

func played(wins, losses, losingScore int) Match {
	return slices.Concat(
		slices.Repeat(Match{{Result: Result{Score: 397, Steps: 1000, Outcome: snake.Won}}}, wins),
		slices.Repeat(Match{{Result: Result{Score: losingScore, Steps: 5, Outcome: snake.Stalled}}}, losses))
}

func results(wins, losses, losingScore int) Evaluation {
	return played(wins, losses, losingScore).Summary(Options{Width: 20, Height: 20})
}

func TestSummary(t *testing.T) {
	e := results(8, 2, 7)
	// Worked by hand: t(9) = 2.26216, standard error 52; Wilson's interval for 8 of 10.
	got := []float64{e.MeanScore, e.MeanScoreCI95[0], e.MeanScoreCI95[1], e.WinRate, e.WinRateCI95[0], e.WinRateCI95[1], *e.MeanStepsToWin}
	for i, want := range []float64{319, 201.3678, 397, 0.8, 0.4902, 0.9433, 1000} {
		if math.Abs(got[i]-want) > 1e-3 {
			t.Errorf("figure %d is %v, want %v", i, got[i], want)
		}
	}
	if one := results(0, 1, 12); one.MeanScoreCI95 != [2]float64{0, 397} || one.MeanStepsToWin != nil {
		t.Errorf("one lost game gives %+v", one)
	}
}

func TestEqualScoresAreNoCertainty(t *testing.T) {
	// Wilson's interval for 16 of 16 begins at 80.64%.
	if got := results(16, 0, 0).MeanScoreCI95; math.Abs(got[0]-397*0.8064) > 0.01 || got[1] != 397 {
		t.Errorf("sixteen wins give %v", got)
	}
	if got := results(0, 16, 0).MeanScoreCI95; got[0] != 0 || got[1] == 0 {
		t.Errorf("sixteen scores of 0 give %v", got)
	}
}

func TestSelectionIsTheSameForStoredAndNewEvaluations(t *testing.T) {
	fresh := results(8, 2, 387)
	stored := fresh // as the first release wrote it
	stored.MeanScoreCI95, stored.ScoreStdDev = Interval{391.98379, 397}, nil
	if math.Abs(fresh.SelectionScore()-stored.SelectionScore()) > 1e-7 || fresh.MeanScoreCI95[0] > 300 {
		t.Errorf("%+v scores %v, and %v when stored", fresh, fresh.SelectionScore(), stored.SelectionScore())
	}
}

func TestSelectionWantsEvidenceAndWins(t *testing.T) {
	if results(5, 0, 0).SelectionScore() >= results(196, 4, 390).SelectionScore() {
		t.Error("five wins of five outrank 196 of 200")
	}
	if results(170, 30, 396).SelectionScore() >= results(198, 2, 300).SelectionScore() {
		t.Error("a slightly higher mean outranks many more wins")
	}
	slow := results(200, 0, 0)
	*slow.MeanStepsToWin *= 2
	if slow.SelectionScore() >= results(200, 0, 0).SelectionScore() {
		t.Error("slower wins rank no lower")
	}
}

func TestTheBestCaseWinsTheRestAtTheSamePace(t *testing.T) {
	if got, want := played(30, 2, 100).BestCase(Options{Games: 400, Width: 20, Height: 20}), results(398, 2, 100); got.Games != 400 ||
		got.Outcomes != want.Outcomes || got.MeanScore != want.MeanScore || *got.MeanStepsToWin != 1000 {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
