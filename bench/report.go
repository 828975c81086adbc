package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
)

// report prints Markdown tables, each row as soon as it is measured.
type report struct {
	out    io.Writer
	header string
}

// row starts a new table whenever the header, its cells joined by " | ", changes.
func (r *report) row(header string, cells ...string) {
	if header != r.header {
		r.header = header
		fmt.Fprintf(r.out, "\n| %s |\n|%s\n", header, strings.Repeat(" --- |", len(cells)))
	}
	fmt.Fprintf(r.out, "| %s |\n", strings.Join(cells, " | "))
}

const speedHeader = "Work | snakeq | Compared with | Ratio"

func (r *report) compare(work, ours, theirs string, ratio float64) {
	shown := significant(ratio) + "x"
	if ratio == 0 {
		shown = "" // snakeq did not finish
	}
	r.row(speedHeader, work, ours, theirs, shown)
}

func (r *report) state(work, ours string) {
	r.row(speedHeader, work, ours, "", "")
}

func whole[T int | int64 | float64](x T) string { return humanize.Comma(int64(float64(x) + 0.5)) }

// significant shows three digits, or all of the whole part.
func significant(x float64) string {
	if x >= 99.95 {
		return whole(x)
	}
	return fmt.Sprintf("%#.3g", x)
}

func percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }

func duration(seconds float64) string {
	if seconds >= 1 {
		return significant(seconds) + " s"
	}
	value, prefix := humanize.ComputeSI(seconds)
	return significant(value) + " " + prefix + "s"
}

// medianBy picks the upper of two middle values.
func medianBy[T any](values []T, key func(T) float64) T {
	return slices.SortedFunc(slices.Values(values), func(a, b T) int { return cmp.Compare(key(a), key(b)) })[len(values)/2]
}

func median(values []float64) float64 { return medianBy(values, func(x float64) float64 { return x }) }

// repeated measures several times, for work so short that one result is mostly noise.
func repeated[T any](times int, measure func() T) []T {
	results := make([]T, times)
	for i := range results {
		results[i] = measure()
	}
	return results
}
