package eval

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Standing is a row's place in a ranking, and which of the gaps around it are real.
type Standing struct {
	Rank      int  `json:"rank"`
	BeatsNext bool `json:"beats_next"`
	// BeatsNextOn is the first measure on which it beats the next row, if it does.
	BeatsNextOn   *string `json:"beats_next_on"`
	BeatenByFirst bool    `json:"beaten_by_first"`
}

// Judge gives each row of a ranking its standing, and says in words how far the ranking can be trusted:
// the first row against all the others, then each of those against the next. names has at least one row,
// best first, and remedy is what would settle an unclear gap.
func Judge(names []string, remedy string, gap func(upper, lower int) Gap) ([]Standing, string) {
	standings := make([]Standing, len(names))
	fromFirst, fromAbove := make([]Gap, len(names)), make([]Gap, len(names))
	standings[0].Rank = 1
	for i := 1; i < len(names); i++ {
		fromFirst[i], fromAbove[i] = gap(0, i), gap(i-1, i)
		standings[i] = Standing{Rank: i + 1, BeatenByFirst: fromFirst[i].Kind == Real}
		if above := &standings[i-1]; fromAbove[i].Kind == Real {
			above.BeatsNext, above.BeatsNextOn = true, new(fromAbove[i].Measure.String())
		}
	}
	if len(names) == 1 {
		return standings, fmt.Sprintf("There is nothing to compare %s with.", names[0])
	}
	return standings, strings.Join(slices.Concat(describeFirst(names, fromFirst, remedy), describeRest(names, fromAbove)), " ")
}

func describeFirst(names []string, gaps []Gap, remedy string) (sentences []string) {
	rivals := map[Gap][]string{}
	for i := 1; i < len(names); i++ {
		rivals[gaps[i]] = append(rivals[gaps[i]], names[i])
	}
	first := names[0]
	sentences = append(sentences, first+" ranks first.")
	for _, gap := range slices.SortedFunc(maps.Keys(rivals), func(a, b Gap) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(b.Measure, a.Measure), cmp.Compare(a.Reason, b.Reason))
	}) {
		others := List(rivals[gap])
		sentences = append(sentences, map[GapKind]string{
			Real:      fmt.Sprintf("It beats %s on %v, with 95%% confidence.", others, gap.Measure),
			Reversed:  fmt.Sprintf("Its lead over %s could be chance, and on %v it is really worse.", others, gap.Measure),
			Unclear:   fmt.Sprintf("Its lead over %s could be chance; %s may settle that.", others, remedy),
			Identical: fmt.Sprintf("Its results are identical to those of %s.", others),
			Unfair:    fmt.Sprintf("It cannot fairly be compared with %s: %s.", others, gap.Reason),
		}[gap.Kind])
	}
	return sentences
}

func describeRest(names []string, gaps []Gap) []string {
	var findings []string
	for i := 2; i < len(names); i++ {
		switch upper, lower, gap := names[i-1], names[i], gaps[i]; gap.Kind {
		case Real:
			findings = append(findings, fmt.Sprintf("%s beats %s on %v", upper, lower, gap.Measure))
		case Reversed:
			findings = append(findings, fmt.Sprintf("%s ranks above %s but is really worse on %v", upper, lower, gap.Measure))
		case Identical:
			findings = append(findings, fmt.Sprintf("%s and %s have identical results", upper, lower))
		}
	}
	switch rest := len(names) - 2; {
	case rest == 0:
		return nil
	case len(findings) == 0:
		return []string{"Further down, no row is shown to beat the next."}
	case len(findings) > longestList:
		findings = append(findings[:longestList:longestList], "see the ranking for the rest")
	case len(findings) < rest:
		findings = append(findings, "no other row is shown to beat the next")
	}
	return []string{"Further down, " + strings.Join(findings, "; ") + "."}
}

const longestList = 5

// List writes "a, b and c", and counts the rest of a long list.
func List(items []string) string {
	if len(items) > longestList {
		items = append(slices.Clone(items[:longestList-1]), fmt.Sprintf("%d more", len(items)-longestList+1))
	}
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}
