package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/snakeq/snakeq/engine/eval"
	"github.com/snakeq/snakeq/engine/runs"
	"github.com/snakeq/snakeq/engine/sweeps"
)

// mostSeedsShown is as many as fit on a line. --json has them all.
const mostSeedsShown = 12

type sweepJob struct{ sweeps.Sweep }

func (s sweepJob) id() string          { return s.ID }
func (s sweepJob) status() runs.Status { return s.Status }

func (s sweepJob) announcement() string {
	return fmt.Sprintf("Training sweep %s: %s, on %s.", s.ID, english.Plural(len(s.Ranking), "combination", ""), english.Plural(len(s.Seeds), "seed", ""))
}

func (s sweepJob) draw(bar *progressBar) {
	bar.draw(s.Progress, fmt.Sprintf("%s of %s runs ended", count(s.RunsEnded), count(s.Runs)),
		fmt.Sprintf("%d running, %d waiting, %d failed", s.Counts.Running, s.Counts.Queued, s.Counts.Failed))
}

func (s sweepJob) failure() error {
	switch {
	case s.Error == nil:
		return nil
	case s.Counts.Failed == 0:
		return errors.New(*s.Error)
	}
	return fmt.Errorf("%d of the %d runs failed, the first because %s", s.Counts.Failed, s.Runs, *s.Error)
}

func (s sweepJob) varied() []string { return slices.Sorted(maps.Keys(s.Grid)) }

// combination is a row of a ranking: what was varied, and how its best checkpoints or its final weights did.
type combination struct {
	settings []any
	sweeps.Result
}

func (s sweepJob) String() string {
	var best, final []combination
	for _, rank := range s.Ranking {
		var settings []any
		for _, name := range s.varied() {
			value, _ := json.Marshal(rank.Settings[name]) // it came from JSON
			settings = append(settings, strings.ReplaceAll(string(value), `"`, ""))
		}
		best = append(best, combination{settings, rank.Result})
		if rank.Final != nil {
			final = append(final, combination{settings, *rank.Final})
		}
	}
	slices.SortFunc(final, func(a, b combination) int { return cmp.Compare(a.Rank, b.Rank) })

	text := printable(fmt.Sprintf("Sweep %s (%s): %s of %s runs completed. Brackets hold 95%% intervals across seeds.",
		s.ID, s.Status, count(s.Counts.Completed), count(s.Runs))) + "\n"
	text += "\nBest checkpoints\n" + s.rankingTable(best).String()
	if len(final) > 0 {
		text += "\nFinal weights\n" + s.rankingTable(final).String()
	}
	if len(s.Seeds) <= mostSeedsShown {
		text += "\nMean score by seed\n" + s.seedTable(best, final).String()
	}
	return text + "\n" + paragraph(s.Verdict)
}

func (s sweepJob) settingHeadings() (headings []any) {
	for _, name := range s.varied() {
		headings = append(headings, strings.ToUpper(name))
	}
	return headings
}

func (s sweepJob) rankingTable(ranked []combination) table {
	someWin := slices.ContainsFunc(ranked, func(c combination) bool { return c.MeanStepsToWin != nil })
	var rows table
	add := func(rank any, settings []any, wins, movesToWin any, others ...any) {
		row := append([]any{rank}, settings...)
		if someWin {
			row = append(row, wins, movesToWin)
		}
		rows.add(append(row, others...)...)
	}
	add("RANK", s.settingHeadings(), "WINS", "MOVES A WIN", "MEAN SCORE", "PREDICTED Q", "EARNED RETURN", "BEATS NEXT")
	for i, c := range ranked {
		add(c.Rank, c.settings, withInterval(percent, c.WinRate, c.WinRateCI95), optional(wholeMoves, c.MeanStepsToWin),
			withInterval(meanScore, c.MeanScore, c.MeanScoreCI95), optional(measure, c.PredictedQ), optional(measure, c.EarnedReturn),
			gapToNext(c.Standing, i == len(ranked)-1))
	}
	return rows
}

func (s sweepJob) seedTable(best, final []combination) table {
	headings := append([]any{"WEIGHTS"}, s.settingHeadings()...)
	for _, seed := range s.Seeds {
		headings = append(headings, seed)
	}
	rows := table{headings}
	add := func(weights string, ranked []combination) {
		for _, c := range ranked {
			row := append([]any{weights}, c.settings...)
			for _, score := range c.Scores {
				row = append(row, optional(meanScore, score))
			}
			rows.add(row...)
		}
	}
	add("best", best)
	add("final", final)
	return rows
}

func gapToNext(standing eval.Standing, isLast bool) string {
	switch {
	case isLast:
		return "-"
	case standing.BeatsNextOn != nil:
		return fmt.Sprint("on ", *standing.BeatsNextOn)
	}
	return "not shown"
}
