package engine

import (
	"context"

	"github.com/snakeq/snakeq/engine/policy"
)

// Store is what the engine needs from a database. Each write is atomic and durable once it returns.
// Something unknown is a NotFound error, and a write that the disk refuses is Unavailable.
type Store interface {
	// CreateRuns adds runs, and the sweep that they belong to unless it is nil.
	CreateRuns(ctx context.Context, runs []NewRun, sweep *SweepPlan) error
	UpdateRuns(ctx context.Context, runs ...Run) error
	DeleteRun(ctx context.Context, id string) error
	Run(ctx context.Context, id string) (Run, error)
	Runs(ctx context.Context, filter RunFilter) (RunPage, error)
	// UnfinishedRuns returns the queued and running runs in the order in which they joined the queue.
	UnfinishedRuns(ctx context.Context) ([]Run, error)

	Commit(ctx context.Context, batch Batch) error
	ResumePoint(ctx context.Context, id string) (ResumePoint, error)
	// Scores returns up to limit games that follow game number after.
	Scores(ctx context.Context, id string, after int64, limit int) ([]Score, error)
	Curve(ctx context.Context, id string, points int) ([]CurvePoint, error)
	Checkpoints(ctx context.Context, id string) ([]Checkpoint, error)
	// CheckpointPolicy takes a checkpoint's number, or one of the Pick constants, and returns the number.
	CheckpointPolicy(ctx context.Context, id string, pick int) (int, policy.Policy, error)

	PutPolicy(ctx context.Context, info PolicyInfo, policy policy.Policy) (created bool, err error)
	Policy(ctx context.Context, name string) (PolicyInfo, policy.Policy, error)
	Policies(ctx context.Context) ([]PolicyInfo, error)
	DeletePolicy(ctx context.Context, name string) error

	Sweep(ctx context.Context, id string) (SweepPlan, []Trial, error)
	// SweepIDs lists sweeps newest first. The cursor for the next page is nil on the last.
	SweepIDs(ctx context.Context, after string, limit int) (ids []string, next *string, err error)
	// DeleteSweep deletes its runs too.
	DeleteSweep(ctx context.Context, id string) error
}

// Checkpoints that are picked by their role rather than by number.
const (
	PickLatest       = -1
	PickBest         = -2
	PickBestOrLatest = -3
)

// NewRun is a run to be stored for the first time.
type NewRun struct {
	Run
	Start   *policy.Policy // the weights that it starts from, or nil
	Variant int            // its index among its sweep's variants
}

// ResumePoint is what a run needs to go on. All of it is zero for a new run with random weights.
type ResumePoint struct {
	Ledger   Ledger
	Snapshot []byte
	Start    *policy.Policy
}
