package main

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/cores"
	"github.com/snakeq/snakeq/engine/remote"
	"github.com/snakeq/snakeq/engine/runs"
	"github.com/snakeq/snakeq/engine/training"
)

// The tape leaves out a run's first moves, which end far more games than the rest, and ends with a checkpoint.
const recordedFrom, recordedUntil = 1_000_000, 3_000_000

// tape is a stretch of a real run, with its games and moves counted from the stretch's start.
type tape struct {
	reports       []training.Report
	took          []time.Duration
	length        time.Duration
	games, steps  int64
	snapshot      *runs.Snapshot
	snapshotBytes int // compressed
	snapshotEvery time.Duration
	snapshots     atomic.Bool // whether replayers send it

	gamesBefore, stepsBefore int64
	full                     func()
}

func record(ctx context.Context, c config.Config) *tape {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	t := &tape{full: cancel}
	t.snapshot = must(runs.LocalWorker{Cores: cores.NewBudget(1)}.Train(ctx, runs.Assignment{Config: c}, t)).Snapshot
	t.snapshotBytes = len(slices.Concat(t.snapshot.Parts()...))
	// A real worker sends one at its interval, and one at the end of each run.
	run := t.timeFor(c.MaxSteps)
	t.snapshotEvery = (run / (1 + run/remote.DefaultSnapshotInterval)).Round(time.Second)
	return t
}

func (t *tape) stepRate() float64 { return float64(t.steps) / t.length.Seconds() }

func (t *tape) timeFor(steps int64) time.Duration {
	return time.Duration(float64(steps) / t.stepRate() * float64(time.Second))
}

func (t *tape) Add(report training.Report, took time.Duration) {
	if report.Steps <= recordedFrom {
		t.gamesBefore, t.stepsBefore = t.gamesBefore+int64(len(report.Scores)), report.Steps
		return
	}
	report = shifted(report, -t.gamesBefore, -t.stepsBefore)
	t.reports, t.took, t.length = append(t.reports, report), append(t.took, took), t.length+took
	if t.games, t.steps = t.games+int64(len(report.Scores)), report.Steps; report.Checkpoint != nil {
		t.full()
	}
}

func (t *tape) AddSnapshot(*runs.Snapshot, time.Duration) {}

// shifted is a report as it would be that many games and moves later.
func shifted(r training.Report, games, steps int64) training.Report {
	r.Steps, r.Scores, r.Diagnostics = r.Steps+steps, slices.Clone(r.Scores), slices.Clone(r.Diagnostics)
	for i := range r.Scores {
		r.Scores[i].Game += games
		r.Scores[i].RunSteps += steps
	}
	for i := range r.Diagnostics {
		r.Diagnostics[i].Games += games
		r.Diagnostics[i].Steps += steps
	}
	if r.Checkpoint != nil {
		r.Checkpoint = new(*r.Checkpoint)
		r.Checkpoint.Games += games
		r.Checkpoint.Steps += steps
	}
	return r
}

// replayer is a runs.Worker that plays a tape again and again.
type replayer struct {
	*tape
	phase float64 // of its snapshots, from 0 to 1
}

func (r replayer) Train(ctx context.Context, _ runs.Assignment, sink runs.Sink) (runs.Ending, error) {
	began := time.Now()
	nextSnapshot := began.Add(time.Duration(r.phase * float64(r.snapshotEvery)))
	for lap := int64(0); ; lap++ {
		for i, report := range r.reports {
			if ctx.Err() != nil {
				return runs.Ending{}, nil //nolint:nilerr // a stop is no failure
			}
			// The pace is even. The tape's own pauses, for evaluation, would fall together in a crowd that began together.
			report = shifted(report, lap*r.games, lap*r.steps)
			due := began.Add(r.timeFor(report.Steps))
			// Sleeping for each report would cost more than the server does.
			if time.Until(due) > 100*time.Millisecond {
				time.Sleep(time.Until(due))
			}
			if sink.Add(report, r.took[i]); due.After(nextSnapshot) {
				if nextSnapshot = nextSnapshot.Add(r.snapshotEvery); r.snapshots.Load() {
					sink.AddSnapshot(r.snapshot, 0)
				}
			}
		}
	}
}
