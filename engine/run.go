package engine

import (
	"context"
	"slices"
	"time"

	"github.com/snakeq/snakeq/engine/dqn"
	"github.com/snakeq/snakeq/engine/fault"
)

// Status is where a run is in its life.
type Status string

const (
	Queued    Status = "queued"
	Running   Status = "running"
	Stopped   Status = "stopped" // by the user, or with an Error by a failed write; it can be resumed
	Completed Status = "completed"
	Failed    Status = "failed" // for good: training again would fail again
)

// Ended reports whether nothing more will happen unless the run is resumed.
func (s Status) Ended() bool { return s != Queued && s != Running }

// Run is one training run. Its figures count only what is on disk, so they never run ahead of its scores.
type Run struct {
	ID        string     `json:"id"`
	Name      string     `json:"name"`
	Preset    string     `json:"preset"`
	StartFrom string     `json:"start_from,omitempty"`
	SweepID   string     `json:"sweep_id,omitempty"`
	Status    Status     `json:"status"`
	Error     *string    `json:"error"`
	Config    dqn.Config `json:"config"`

	Games   int64   `json:"games"`
	Steps   int64   `json:"steps"`
	Seconds float64 `json:"seconds"`
	// BestScore and MeanScore count only whole games on the target board; the mean, the last 100 of them.
	BestScore int     `json:"best_score"`
	MeanScore float64 `json:"mean_score"`

	StepsPerSecond float64  `json:"steps_per_second"`
	Progress       float64  `json:"progress"`
	SecondsLeft    *float64 `json:"seconds_left"`

	LatestEvaluation *Checkpoint `json:"latest_evaluation"`
	BestEvaluation   *Checkpoint `json:"best_evaluation"`

	CreatedAt time.Time  `json:"created_at"`
	QueuedAt  time.Time  `json:"-"`
	StartedAt *time.Time `json:"started_at"`
	EndedAt   *time.Time `json:"ended_at"`
}

// Counts reports whether a game counts towards the run's curve, mean and record.
func (r *Run) Counts(width, height, startScore int) bool {
	return startScore == 0 && width == r.Config.Width && height == r.Config.Height
}

// derived fills in the figures that follow from the others.
func (r Run) derived() Run {
	r.Preset, r.Progress = r.Config.Preset, r.Config.Progress(r.Games, r.Steps)
	r.StepsPerSecond, r.SecondsLeft = 0, nil
	if r.Seconds > 0 {
		r.StepsPerSecond = float64(r.Steps) / r.Seconds
	}
	if r.Status == Running && r.Progress > 0 {
		r.SecondsLeft = new(r.Seconds * (1 - r.Progress) / r.Progress)
	}
	return r
}

// ended returns the run with a final status, and the reason unless it is nil.
func (r Run) ended(status Status, reason error) Run {
	r.Status, r.Error, r.EndedAt = status, nil, new(now())
	if reason != nil {
		r.Error = new(reason.Error())
	}
	return r.derived()
}

func now() time.Time { return time.Now().UTC().Truncate(time.Millisecond) }

// Page sizes of the lists of runs and sweeps.
const (
	DefaultPageSize = 100
	MaxPageSize     = 1000
)

// RunFilter selects a page of runs. Its zero value is the first page of all.
type RunFilter struct {
	Status Status
	Sweep  string
	Search string // text that the name or the id contains
	After  string // the previous page's NextAfter
	Limit  int

	// Statuses, which the engine fills in, replaces the stored status of some runs by id.
	Statuses map[string]Status
}

// RunPage is a page of runs, newest first.
type RunPage struct {
	Runs      []Run   `json:"runs"`
	Total     int     `json:"total"`
	NextAfter *string `json:"next_after"`
}

// Run returns a run.
func (e *Engine) Run(ctx context.Context, id string) (Run, error) {
	e.mu.Lock()
	run, unsaved := e.unsaved[id]
	e.mu.Unlock()
	if unsaved {
		return run, nil
	}
	run, err := e.store.Run(ctx, id)
	return run.derived(), err
}

// Runs lists runs.
func (e *Engine) Runs(ctx context.Context, filter RunFilter) (page RunPage, err error) {
	if !slices.Contains([]Status{"", Queued, Running, Stopped, Completed, Failed}, filter.Status) {
		return page, fault.Invalidf("status", "status %.40q is not one of queued, running, stopped, completed, failed", filter.Status)
	}
	if filter.Limit, err = bounded("limit", filter.Limit, DefaultPageSize, MaxPageSize); err != nil {
		return page, err
	}
	unsaved := e.unsavedRuns()
	filter.Statuses = map[string]Status{}
	for id, run := range unsaved {
		filter.Statuses[id] = run.Status
	}
	page, err = e.store.Runs(ctx, filter)
	for i, run := range page.Runs {
		if newer, ok := unsaved[run.ID]; ok {
			run = newer
		}
		page.Runs[i] = run.derived()
	}
	return page, err
}

// WaitRun returns a run once it has ended, the timeout has passed or the engine has closed.
func (e *Engine) WaitRun(ctx context.Context, id string, timeout time.Duration) (Run, error) {
	if j := e.job(id); j != nil {
		select {
		case <-j.done:
		case <-time.After(timeout):
		case <-ctx.Done():
			return Run{}, ctx.Err()
		}
	}
	return e.Run(ctx, id)
}

// bounded checks a count from a request, where zero asks for the default.
func bounded(field string, value, byDefault, most int) (int, error) {
	if value == 0 {
		return byDefault, nil
	}
	if value < 0 || value > most {
		return 0, fault.Invalidf(field, "%s must be from 1 to %d, not %d", field, most, value)
	}
	return value, nil
}
