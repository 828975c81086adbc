package sweeps

import (
	"cmp"
	"slices"

	"github.com/snakeq/snakeq/engine/eval"
	"github.com/snakeq/snakeq/engine/runs"
)

// Rank is one combination's row in a sweep. Its own result is that of each run's best checkpoint.
type Rank struct {
	Settings  map[string]any `json:"settings"`
	RunIDs    []string       `json:"run_ids"`
	BestRunID *string        `json:"best_run_id"`
	Failed    int            `json:"failed"`
	Result
	Final *Result `json:"final"` // the weights that training ended with
}

// Result is how one combination did across its seeds.
type Result struct {
	eval.Standing
	Evaluated int `json:"evaluated"`
	eval.Average
	Scores []*float64 `json:"scores"` // in the order of the sweep's seeds
}

// Basis is which games a ranking comes from.
type Basis string

const (
	// OnTest is games that chose nothing, which a run plays once it has trained.
	OnTest Basis = "test"
	// OnCheckpoints is the games that chose each run's best checkpoint, and so flatter it.
	OnCheckpoints Basis = "checkpoints"
)

// basisOf never mixes the two, which would favour the runs that have no test.
func basisOf(members []Run) Basis {
	if allTestedInTheEnd(members) && slices.ContainsFunc(members, func(run Run) bool { return run.Test != nil }) {
		return OnTest
	}
	return OnCheckpoints
}

func allTestedInTheEnd(members []Run) bool {
	return !slices.ContainsFunc(members, func(run Run) bool { return run.TestGames == 0 })
}

// evaluations returns those of a run's best and final weights. Either may be nil.
func (b Basis) evaluations(run Run) (best, final *eval.Evaluation) {
	switch {
	case b == OnTest && run.Test != nil:
		return run.Test.Best, run.Test.Final
	case b == OnTest:
		return nil, nil
	case run.Status == runs.Completed:
		return run.Best, run.Latest
	}
	return run.Best, nil
}

// row is one variant's results with either its best or its final weights.
type row struct {
	variant int
	name    string
	// The runs that have a result, and their results.
	counted     []Run
	evaluations eval.Seeds
	average     eval.Average
	failed      int
}

func (r *row) add(run Run, evaluation *eval.Evaluation) {
	if run.Status == runs.Failed {
		r.failed++
	}
	if evaluation != nil {
		r.counted, r.evaluations = append(r.counted, run), append(r.evaluations, *evaluation)
	}
}

// standings is the rows in their order, best first.
type standings struct {
	rows      []row
	threshold float64
	places    []eval.Standing
	verdict   string
}

func standingsOf(plan Plan, members []Run, basis Basis) (best, final standings) {
	for variant, settings := range plan.Settings {
		best.rows = append(best.rows, row{variant: variant, name: cmp.Or(describe(settings), "the one combination")})
	}
	final.rows = slices.Clone(best.rows)
	for _, run := range members {
		ofBest, ofFinal := basis.evaluations(run)
		best.rows[run.Variant].add(run, ofBest)
		final.rows[run.Variant].add(run, ofFinal)
	}
	best.settle()
	final.settle()
	return best, final
}

func (s *standings) settle() {
	for i := range s.rows {
		s.rows[i].average = s.rows[i].evaluations.Average()
	}
	slices.SortStableFunc(s.rows, func(a, b row) int { return eval.Order(a.average.Merit(), b.average.Merit()) })
	var names []string
	var merits []eval.Merit
	for _, r := range s.rows {
		if names = append(names, r.name); len(r.counted) > 0 {
			merits = append(merits, r.average.Merit())
		}
	}
	s.threshold = eval.Threshold(merits)
	s.places, s.verdict = eval.Judge(names, "more seeds", s.gap)
}

func (s *standings) placeOf(variant int) int {
	return slices.IndexFunc(s.rows, func(r row) bool { return r.variant == variant })
}

// gap tests two rows only if they had the same task. More seeds are no remedy for the rest.
func (s *standings) gap(upper, lower int) eval.Gap {
	a, b := &s.rows[upper], &s.rows[lower]
	unfair := func(reason string) eval.Gap { return eval.Gap{Kind: eval.Unfair, Reason: reason} }
	counted := slices.Concat(a.counted, b.counted)
	switch {
	case len(b.counted) == 0 && b.failed > 0:
		return unfair("those runs failed")
	case len(b.counted) == 0:
		return unfair("those runs have no result")
	case len(boards(*a, *b)) > 1:
		return unfair("the boards differ")
	case len(budgets(counted)) > 1:
		return unfair("the budgets differ")
	case a.failed > 0:
		return unfair("some of its own runs failed")
	case slices.ContainsFunc(counted, func(run Run) bool {
		return run.Test == nil && run.Status != runs.Completed && run.Status != runs.Failed
	}):
		return unfair("not all their runs have finished")
	}
	gap := a.evaluations.Gap(b.evaluations, s.threshold)
	if b.failed > 0 && gap.Kind != eval.Real {
		return unfair("some of those runs failed")
	}
	return gap
}

func (s *standings) result(place int, seedIndex map[uint64]int) Result {
	r := &s.rows[place]
	result := Result{Standing: s.places[place], Evaluated: len(r.counted), Average: r.average, Scores: make([]*float64, len(seedIndex))}
	for i, run := range r.counted {
		result.Scores[seedIndex[run.Seed]] = &r.evaluations[i].MeanScore
	}
	return result
}

func (r *row) bestRunID() *string {
	if len(r.counted) == 0 {
		return nil
	}
	best := 0
	for i, e := range r.evaluations {
		if eval.Order(e.Merit(), r.evaluations[best].Merit()) < 0 {
			best = i
		}
	}
	return &r.counted[best].ID
}

func ranking(plan Plan, members []Run, best, final standings) []Rank {
	seedIndex, runIDs := map[uint64]int{}, map[int][]string{}
	for i, seed := range plan.Seeds {
		seedIndex[seed] = i
	}
	for _, run := range members {
		runIDs[run.Variant] = append(runIDs[run.Variant], run.ID)
	}
	ranks := make([]Rank, len(best.rows))
	for place, r := range best.rows {
		ranks[place] = Rank{
			Settings: plan.Settings[r.variant], RunIDs: append([]string{}, runIDs[r.variant]...), BestRunID: r.bestRunID(),
			Failed: r.failed, Result: best.result(place, seedIndex),
		}
		if result := final.result(final.placeOf(r.variant), seedIndex); result.Evaluated > 0 {
			ranks[place].Final = &result
		}
	}
	return ranks
}
