package runs

import (
	"time"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/training"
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
	ID        string `json:"id"`
	Name      string `json:"name"`
	Preset    string `json:"preset"`
	StartFrom string `json:"start_from,omitempty"`
	SweepID   string `json:"sweep_id,omitempty"`
	Status    Status `json:"status"`
	// Phase and EvaluationProgress are nil unless they apply.
	Phase              *string  `json:"phase"`
	EvaluationProgress *float64 `json:"evaluation_progress"`
	// Worker names the one that is training the run, unless that is this process.
	Worker *string `json:"worker"`
	// WaitingFor is nil unless the run is in the queue.
	WaitingFor *string       `json:"waiting_for"`
	Error      *string       `json:"error"`
	Config     config.Config `json:"config"`

	Games   int64   `json:"games"`
	Steps   int64   `json:"steps"`
	Seconds float64 `json:"seconds"`
	// BestScore and MeanScore count only whole games on the target board; the mean, the last 100 of them.
	BestScore int     `json:"best_score"`
	MeanScore float64 `json:"mean_score"`

	StepsPerSecond float64  `json:"steps_per_second"`
	Progress       float64  `json:"progress"`
	SecondsLeft    *float64 `json:"seconds_left"`

	LatestEvaluation *Checkpoint    `json:"latest_evaluation"`
	BestEvaluation   *Checkpoint    `json:"best_evaluation"`
	Test             *training.Test `json:"test"`

	Builds []Build `json:"builds"`
	// Exact is false once the run has gone on under other numerics than it began with.
	Exact bool `json:"exact"`
	// Earlier holds the configs that the run had before each larger budget.
	Earlier []EarlierConfig `json:"-"`

	CreatedAt time.Time  `json:"created_at"`
	QueuedAt  time.Time  `json:"-"`
	StartedAt *time.Time `json:"started_at"`
	EndedAt   *time.Time `json:"ended_at"`
}

// EarlierConfig is one that a run had until some move.
type EarlierConfig struct {
	Config     config.Config
	UntilSteps int64
}

// The phases of a running run.
const (
	Training   = "training"
	Evaluating = "evaluating"
)

// What a queued run can wait for.
const (
	ForCore   = "core"
	ForWorker = "worker"
)

// Counts reports whether a game counts towards the run's curve, mean and record.
func (r *Run) Counts(width, height, startScore int) bool {
	return startScore == 0 && width == r.Config.Width && height == r.Config.Height
}

// derived fills in the figures that follow from the others.
func (r Run) derived() Run {
	r.Preset, r.Progress = r.Config.Preset, r.Config.Progress(r.Games, r.Steps)
	r.StartFrom, r.Exact, r.Builds = r.Config.StartFrom, r.exact(), append([]Build{}, r.Builds...)
	if r.Status != Queued {
		r.WaitingFor = nil
	}
	switch {
	case r.Status != Running:
		r.Phase, r.EvaluationProgress, r.Worker = nil, nil, nil
	case r.EvaluationProgress == nil:
		r.Phase = new(Training)
	default:
		r.Phase = new(Evaluating)
	}
	r.StepsPerSecond, r.SecondsLeft = 0, nil
	if r.Seconds > 0 {
		r.StepsPerSecond = float64(r.Steps) / r.Seconds
	}
	if r.Status == Running && r.Progress > 0 && r.Progress < 1 {
		r.SecondsLeft = new(r.Seconds * (1 - r.Progress) / r.Progress)
	}
	return r
}

// ended returns the run with a final status, and the reason unless it is nil.
func (r Run) ended(status Status, reason error) Run {
	r.Status, r.Error, r.EndedAt = status, nil, new(Now())
	if reason != nil {
		r.Error = new(reason.Error())
	}
	return r.derived()
}

// Now is the time as the store keeps it.
func Now() time.Time { return time.Now().UTC().Truncate(time.Millisecond) }
