package runs

import (
	"context"

	"github.com/snakeq/snakeq/engine/dqn"
	"github.com/snakeq/snakeq/engine/policy"
)

// Store is what the scheduler needs from a database.
type Store interface {
	CreateRuns(ctx context.Context, runs []NewRun) error
	UpdateRuns(ctx context.Context, runs ...Run) error
	DeleteRun(ctx context.Context, id string) error
	Run(ctx context.Context, id string) (Run, error)
	Runs(ctx context.Context, filter Filter) (Page, error)
	// UnfinishedRuns returns the queued and running runs in the order in which they joined the queue.
	UnfinishedRuns(ctx context.Context) ([]Run, error)

	Commit(ctx context.Context, batch Batch) error
	ResumePoint(ctx context.Context, id string) (ResumePoint, error)
	// Scores returns up to limit games that follow game number after.
	Scores(ctx context.Context, id string, after int64, limit int) ([]Score, error)
	Curve(ctx context.Context, id string, points int) ([]CurvePoint, error)
	Diagnostics(ctx context.Context, id string) ([]dqn.Diagnostics, error)
	Checkpoints(ctx context.Context, id string) ([]Checkpoint, error)
}

// NewRun is a run to be stored for the first time.
type NewRun struct {
	Run
	Start   *policy.Policy // the weights that it starts from, or nil
	Variant int            // its index among its sweep's variants
}

// ResumePoint is what a run needs to go on. All of it is zero for a new run with random weights.
type ResumePoint struct {
	Retention Retention
	Snapshot  *Snapshot
	Start     *policy.Policy
}
