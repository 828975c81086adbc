package sweeps

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/snakeq/snakeq/engine/eval"
	"github.com/snakeq/snakeq/engine/runs"
	"github.com/snakeq/snakeq/engine/training"
)

// Plan is what a sweep trains. Only its seeds can change.
type Plan struct {
	ID        string           `json:"id"`
	Name      string           `json:"name"`
	Base      map[string]any   `json:"base"`
	Grid      map[string][]any `json:"grid"`
	Seeds     []uint64         `json:"seeds"`
	Settings  []map[string]any `json:"-"` // by variant
	CreatedAt time.Time        `json:"created_at"`
}

// Run is what a sweep needs to know of one of its runs.
type Run struct {
	ID, Name  string
	Variant   int
	Seed      uint64
	Budget    Budget
	TestGames int

	Status   runs.Status
	Error    *string
	Steps    int64
	Progress float64
	// Best and Latest are on the games that chose the best checkpoint. Each of the three may be nil.
	Best, Latest *eval.Evaluation
	Test         *training.Test
}

// Budget is how long a run trains. 0 is no limit.
type Budget struct{ Games, Steps int64 }

func (b Budget) String() string {
	switch {
	case b.Steps == 0:
		return fmt.Sprintf("%d games", b.Games)
	case b.Games == 0:
		return fmt.Sprintf("%d moves", b.Steps)
	}
	return fmt.Sprintf("%d games or %d moves", b.Games, b.Steps)
}

// Sweep is a sweep as it now stands.
type Sweep struct {
	Plan
	// Overridden names the settings of the base that the grid replaces.
	Overridden []string    `json:"overridden"`
	Status     runs.Status `json:"status"`
	Error      *string     `json:"error"` // of the first run that has one
	Runs       int         `json:"runs"`
	RunsEnded  int         `json:"runs_ended"`
	Counts     Counts      `json:"counts"`
	Progress   float64     `json:"progress"`
	JudgedOn   Basis       `json:"judged_on"`
	Ranking    []Rank      `json:"ranking"`
	Verdict    string      `json:"verdict"`
}

// Counts has each of a sweep's runs once.
type Counts struct {
	Queued     int `json:"queued"`
	Running    int `json:"running"`
	Stopped    int `json:"stopped"`
	NotStarted int `json:"not_started"` // stopped before their first move
	Completed  int `json:"completed"`
	Failed     int `json:"failed"`
}

func (c *Counts) add(run Run) {
	switch {
	case run.Status == runs.Queued:
		c.Queued++
	case run.Status == runs.Running:
		c.Running++
	case run.Status == runs.Completed:
		c.Completed++
	case run.Status == runs.Failed:
		c.Failed++
	case run.Steps == 0:
		c.NotStarted++
	default:
		c.Stopped++
	}
}

func (c Counts) status() runs.Status {
	switch {
	case c.Running > 0:
		return runs.Running
	case c.Queued > 0:
		return runs.Queued
	case c.Stopped+c.NotStarted > 0:
		return runs.Stopped
	case c.Failed > 0 && c.Completed == 0:
		return runs.Failed
	}
	return runs.Completed
}

func summarize(plan Plan, members []Run) Sweep {
	sweep := Sweep{Plan: plan, Overridden: overridden(plan.Base, plan.Grid), Runs: len(members), JudgedOn: basisOf(members)}
	for _, run := range members {
		sweep.Counts.add(run)
		if run.Status == runs.Failed {
			run.Progress = 1
		}
		sweep.Progress += run.Progress
		if run.Error != nil && sweep.Error == nil {
			sweep.Error = new(fmt.Sprintf("run %s (%s): %s", run.ID, run.Name, *run.Error))
		}
	}
	sweep.Progress /= float64(max(1, len(members)))
	sweep.Status, sweep.RunsEnded = sweep.Counts.status(), len(members)-sweep.Counts.Queued-sweep.Counts.Running
	best, final := standingsOf(plan, members, sweep.JudgedOn)
	sweep.Ranking, sweep.Verdict = ranking(plan, members, best, final), verdict(&sweep, members, best, final)
	return sweep
}

func overridden(base map[string]any, grid map[string][]any) []string {
	names := []string{}
	for _, name := range slices.Sorted(maps.Keys(grid)) {
		if base[name] != nil {
			names = append(names, name)
		}
	}
	return names
}

// describe writes settings as "gamma=0.9 hidden=[64,64]".
func describe(settings map[string]any) string {
	var words []string
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		value, _ := json.Marshal(settings[name]) // it came from JSON
		words = append(words, name+"="+strings.Trim(string(value), `"`))
	}
	return strings.Join(words, " ")
}
