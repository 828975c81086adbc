package sweeps

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/eval"
	"github.com/snakeq/snakeq/engine/runs"
	"github.com/snakeq/snakeq/engine/snake"
	"github.com/snakeq/snakeq/engine/training"
)

func hundredGames(result eval.Result) *eval.Evaluation {
	return new(slices.Repeat(eval.Match{{Result: result}}, 100).Summary(eval.Options{Width: 20, Height: 20}))
}

func scoring(score int) *eval.Evaluation {
	return hundredGames(eval.Result{Score: score, Outcome: snake.Body})
}

func winningIn(moves int) *eval.Evaluation {
	return hundredGames(eval.Result{Score: 397, Steps: moves, Outcome: snake.Won})
}

// tested makes a completed run for each seed of each variant, whose final weights are its best.
func tested(result func(int) *eval.Evaluation, variants ...[]int) (members []Run) {
	for variant, seeds := range variants {
		for seed, figure := range seeds {
			e := result(figure)
			members = append(members, Run{
				ID: fmt.Sprint(variant, "/", seed), Variant: variant, Seed: uint64(seed), Budget: Budget{Games: 300}, TestGames: 100,
				Status: runs.Completed, Steps: 1, Best: e, Latest: e, Test: &training.Test{Best: e, Final: e},
			})
		}
	}
	return members
}

func sweepOf(members []Run) Sweep {
	var plan Plan
	for _, run := range members {
		if run.Variant == len(plan.Settings) {
			plan.Settings = append(plan.Settings, map[string]any{"v": run.Variant})
		}
		if int(run.Seed) == len(plan.Seeds) {
			plan.Seeds = append(plan.Seeds, run.Seed)
		}
	}
	return summarize(plan, members)
}

func changed(members []Run, change func(*Run), indexes ...int) []Run {
	for _, i := range indexes {
		change(&members[i])
	}
	return members
}

func fail(run *Run) { run.Status, run.Test, run.Error = runs.Failed, nil, new("it diverged") }

func TestVerdicts(t *testing.T) {
	// With three seeds each and a deviation of 20, a lead must pass 2.776 * sqrt(800/3) = 45.3.
	clear := func() []Run { return tested(scoring, []int{80, 100, 120}, []int{126, 146, 166}) }
	finals := func(scores ...int) []Run {
		members := tested(scoring, []int{80, 100, 120}, []int{81, 101, 121})
		for i, score := range scores {
			members[i].Test.Final = scoring(score)
		}
		return members
	}
	const unclear = "v=1 ranks first. Its lead over v=0 could be chance; more seeds may settle that."
	const flattered = ", so these figures come from the games that chose each best checkpoint, which flatter it."
	for _, test := range []struct {
		members []Run
		want    string
	}{
		{clear(), "v=1 ranks first. It beats v=0 on score, with 95% confidence."},
		{tested(scoring, []int{80, 100, 120}, []int{125, 145, 165}), unclear},
		{tested(scoring, []int{1}, []int{100}), unclear},
		{tested(scoring, []int{1, 2}), "There is nothing to compare v=0 with."},
		{tested(scoring, []int{5, 9}, []int{5, 9}), "v=0 ranks first. Its results are identical to those of v=1."},
		{tested(winningIn, []int{13000, 13100, 13200}, []int{12000, 12100, 12200}), "v=1 ranks first. It beats v=0 on moves, with 95% confidence."},
		{ // the same lead as above is not enough among six pairs
			tested(scoring, []int{80, 100, 120}, []int{126, 146, 166}, []int{9, 10, 11}, []int{0, 1, 2}),
			"v=1 ranks first. It beats v=2 and v=3 on score, with 95% confidence. Its lead over v=0 could be chance; more seeds may settle that. " +
				"Further down, v=2 beats v=3 on score; no other row is shown to beat the next.",
		},
		{
			changed(clear(), func(r *Run) { r.Budget = Budget{Steps: 5000} }, 3, 4, 5),
			"v=1 ranks first. It cannot fairly be compared with v=0: the budgets differ. " +
				"The runs have different budgets (300 games and 5000 moves), and longer training may be all that a lead shows.",
		},
		{
			changed(clear(), func(r *Run) { r.Test.Best.Width = 32 }, 3, 4, 5),
			"v=1 ranks first. It cannot fairly be compared with v=0: the boards differ. " +
				"The scores come from boards of different sizes (20x20 and 32x20); give width and height in base to compare on one.",
		},
		{changed(clear(), fail, 0, 1, 2), "v=1 ranks first. It cannot fairly be compared with v=0: those runs failed. 3 of the 6 runs failed, and the figures leave them out."},
		{changed(clear(), fail, 0, 1), "v=1 ranks first. It cannot fairly be compared with v=0: some of those runs failed. 2 of the 6 runs failed, and the figures leave them out."},
		{changed(clear(), fail, 3), "v=1 ranks first. It cannot fairly be compared with v=0: some of its own runs failed. 1 of the 6 runs failed, and the figures leave them out."},
		{
			changed(clear(), func(r *Run) { r.Status, r.Test = runs.Stopped, nil }, 0, 1, 2, 3, 4, 5),
			"v=1 ranks first. It cannot fairly be compared with v=0: not all their runs have finished. No run has played its test yet" + flattered + " Unfinished runs (6) may change this.",
		},
		{
			changed(clear(), func(r *Run) { r.TestGames, r.Test = 0, nil }, 0),
			"v=1 ranks first. It beats v=0 on score, with 95% confidence. A run whose test_games is 0 plays no test" + flattered,
		},
		{
			changed(clear(), func(r *Run) { r.Status, r.Test, r.Best = runs.Queued, nil, nil }, 0, 1, 2, 3, 4, 5),
			"No run has been evaluated. Unfinished runs (6) may change this.",
		},
		{finals(80, 81, 82, 10, 11, 12), unclear + " The final weights rank differently: there v=0 is first, and beats v=1 on score, with 95% confidence."},
		{finals(82, 102, 122), unclear + " The final weights rank differently: there v=0 is first, though it is not shown to beat v=1."},
		{finals(10, 11, 12), unclear + " The final weights of v=1 do beat those of v=0, with 95% confidence."},
	} {
		sweep := sweepOf(test.members)
		if sweep.Verdict != test.want {
			t.Errorf("got  %s\nwant %s", sweep.Verdict, test.want)
		}
		if beats := strings.Contains(test.want, "It beats v=0"); sweep.Ranking[0].BeatsNext != beats {
			t.Errorf("beats_next is %v beside %q", !beats, test.want)
		}
	}
}

func TestTheGamesThatChoseACheckpointDoNotRankIt(t *testing.T) {
	members := changed(tested(scoring, []int{10, 12, 11}, []int{20, 22, 21}), func(r *Run) { r.Best = scoring(300) }, 0, 1, 2, 5)
	members[5].Status, members[5].Test = runs.Running, nil
	sweep := sweepOf(members)
	first := sweep.Ranking[0]
	if sweep.JudgedOn != OnTest || first.Settings["v"] != 1 || *first.MeanScore != 21 || *first.BestRunID != "1/1" ||
		*first.Scores[1] != 22 || first.Scores[2] != nil || first.Evaluated != 2 || len(first.RunIDs) != 3 {
		t.Errorf("judged on %s, the first row is %+v", sweep.JudgedOn, first)
	}
}

func TestCountsAndError(t *testing.T) {
	members := changed(tested(scoring, []int{1, 2, 3, 4, 5}), func(r *Run) { r.Status, r.Steps = runs.Stopped, 0 }, 0, 1, 2)
	members[2].Steps = 7
	fail(&members[3])
	sweep := sweepOf(members)
	if sweep.Counts != (Counts{NotStarted: 2, Stopped: 1, Failed: 1, Completed: 1}) || sweep.Status != runs.Stopped || !strings.HasSuffix(*sweep.Error, "it diverged") {
		t.Errorf("got %+v, %s and %q", sweep.Counts, sweep.Status, *sweep.Error)
	}
}

func TestTheDefaultTestIsInProportion(t *testing.T) {
	for request, want := range map[string]int{
		`{"preset":"classic"}`:                                         200,
		`{"preset":"spatial","max_steps":40000000}`:                    200,
		`{"preset":"spatial","max_steps":400000}`:                      75,
		`{"preset":"spatial","max_steps":400000,"width":8,"height":8}`: 200,
		`{"preset":"spatial","width":64,"height":64}`:                  config.MinEvalGames,
	} {
		c, err := config.Parse([]byte(request), nil)
		if err != nil {
			t.Fatal(err)
		}
		if got := affordableTestGames(&c); got != want {
			t.Errorf("%s gets %d games, want %d", request, got, want)
		}
	}
}
