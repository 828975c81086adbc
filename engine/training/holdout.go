package training

import (
	"cmp"

	"github.com/snakeq/snakeq/engine/eval"
	"github.com/snakeq/snakeq/engine/nn"
)

// Test is how a finished run plays on games that chose nothing. The best of many evaluations is flattered by
// luck, and the final weights show whether training was stable.
type Test struct {
	Best  *eval.Evaluation `json:"best"`
	Final *eval.Evaluation `json:"final"`
}

func (r *Run) testDue() bool { return r.config.TestGames > 0 && r.test.Best == nil && r.budgetSpent() }

// playTest plays a slice with the final weights and then with the best, and reports the test once it is over.
func (r *Run) playTest(threads int, report *Report) error {
	c, final := &r.config, r.trainer.Policy()
	networks := []*nn.Network{final}
	if r.best != nil && !r.best.Equal(final) {
		networks = append(networks, r.best)
	}
	turn := 0
	if r.test.Final != nil {
		turn = 1
	}
	options := eval.Options{Games: c.TestGames, Width: c.Width, Height: c.Height, Seed: c.Seed | 3<<62}
	if err := r.playSlice(r.policyOf(networks[turn]), options, threads); err != nil {
		return err
	}
	report.Evaluating = new((float64(turn) + r.progress(options)) / float64(len(networks)))
	if r.match.Playing() || len(r.match) < c.TestGames {
		return nil
	}
	result := new(r.match.Summary(options))
	r.match, r.test.Final = nil, cmp.Or(r.test.Final, result)
	if turn == len(networks)-1 {
		r.test.Best = result
		report.Test = new(r.test)
	}
	return nil
}
