package sweeps

import (
	"fmt"
	"slices"
	"strings"

	"github.com/snakeq/snakeq/engine/eval"
)

// verdict says in plain words how far a ranking can be trusted.
func verdict(sweep *Sweep, members []Run, best, final standings) string {
	var sentences []string
	say := func(when bool, format string, args ...any) {
		if when {
			sentences = append(sentences, fmt.Sprintf(format, args...))
		}
	}
	ranked, counts := len(best.rows[0].counted) > 0, sweep.Counts
	flattered := ranked && sweep.JudgedOn == OnCheckpoints
	unfinished := sweep.Runs - counts.Completed - counts.Failed
	sizes, lengths := boards(best.rows...), budgets(members)

	say(!ranked, "No run has been evaluated.")
	say(ranked, "%s", best.verdict)
	sentences = append(sentences, describeFinal(best, final)...)
	say(len(sizes) > 1, "The scores come from boards of different sizes (%s); give width and height in base to compare on one.", eval.List(sizes))
	say(len(lengths) > 1, "The runs have different budgets (%s), and longer training may be all that a lead shows.", eval.List(lengths))
	say(flattered && allTestedInTheEnd(members), "No run has played its test yet, so these figures come from the games that chose each best checkpoint, which flatter it.")
	say(flattered && !allTestedInTheEnd(members), "A run whose test_games is 0 plays no test, so these figures come from the games that chose each best checkpoint, which flatter it.")
	say(counts.Failed > 0 && flattered, "%d of the %d runs failed; each counts with its best checkpoint, if it has one.", counts.Failed, sweep.Runs)
	say(counts.Failed > 0 && !flattered, "%d of the %d runs failed, and the figures leave them out.", counts.Failed, sweep.Runs)
	say(unfinished > 0, "Unfinished runs (%d) may change this.", unfinished)
	say(len(sweep.Overridden) > 0, "The grid replaces what base gives for %s.", eval.List(sweep.Overridden))
	return strings.Join(sentences, " ")
}

// describeFinal says where the final weights tell another story than the best checkpoints.
func describeFinal(best, final standings) (sentences []string) {
	if len(final.rows) < 2 || slices.ContainsFunc(best.rows, func(r row) bool {
		return len(r.counted) > 0 && len(final.rows[final.placeOf(r.variant)].counted) == 0
	}) {
		return nil
	}
	if place := final.placeOf(best.rows[0].variant); place > 0 {
		leader, first := final.rows[0].name, best.rows[0].name
		switch gap := final.gap(0, place); gap.Kind {
		case eval.Identical:
			return nil
		case eval.Real:
			return []string{fmt.Sprintf("The final weights rank differently: there %s is first, and beats %s on %v, with 95%% confidence.", leader, first, gap.Measure)}
		default:
			return []string{fmt.Sprintf("The final weights rank differently: there %s is first, though it is not shown to beat %s.", leader, first)}
		}
	}
	var beatenOnlyHere []string
	reordered := false
	for place, r := range final.rows {
		if final.places[place].BeatenByFirst && !best.places[best.placeOf(r.variant)].BeatenByFirst {
			beatenOnlyHere = append(beatenOnlyHere, r.name)
		}
		reordered = reordered || r.variant != best.rows[place].variant
	}
	if beatenOnlyHere != nil {
		sentences = append(sentences, fmt.Sprintf("The final weights of %s do beat those of %s, with 95%% confidence.", final.rows[0].name, eval.List(beatenOnlyHere)))
	}
	if reordered {
		sentences = append(sentences, "The final weights put the lower rows in another order.")
	}
	return sentences
}

// boards lists, once each, the sizes that the rows were evaluated on.
func boards(rows ...row) (sizes []string) {
	for _, r := range rows {
		if len(r.evaluations) > 0 {
			sizes = append(sizes, fmt.Sprintf("%dx%d", r.evaluations[0].Width, r.evaluations[0].Height))
		}
	}
	slices.Sort(sizes)
	return slices.Compact(sizes)
}

// budgets lists the runs' budgets, once each.
func budgets(members []Run) (lengths []string) {
	seen := map[Budget]bool{}
	for _, run := range members {
		if !seen[run.Budget] {
			seen[run.Budget], lengths = true, append(lengths, run.Budget.String())
		}
	}
	return lengths
}
