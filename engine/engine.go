// Package engine puts together the parts that the API serves. It knows neither SQL nor HTTP.
package engine

import (
	"cmp"
	"context"

	"github.com/snakeq/snakeq/engine/catalog"
	"github.com/snakeq/snakeq/engine/cores"
	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/remote"
	"github.com/snakeq/snakeq/engine/runs"
	"github.com/snakeq/snakeq/engine/sweeps"
)

// Store is what the engine needs from a database. Each write is atomic and durable once it returns.
// Something unknown is a NotFound error, and a write that the disk refuses is Unavailable.
type Store interface {
	runs.Store
	catalog.Store
	sweeps.Store
	// ID tells this database from others.
	ID(ctx context.Context) (string, error)
	// Check reports, cheaply, why a write could not be kept.
	Check() error
}

// Options configures an Engine. The zero value is right for a server.
type Options = runs.Options

// Engine trains runs and serves their results. It is safe for concurrent use.
type Engine struct {
	Runs     *runs.Scheduler
	Sweeps   *sweeps.Service
	Policies *catalog.Catalog
	Workers  *remote.Pool
	// Cores is what training and evaluation share.
	Cores *cores.Budget

	store    Store
	lifetime context.Context
	end      context.CancelFunc
}

// Open starts an engine on a store. Runs that were queued or running go on, in their order.
func Open(ctx context.Context, store Store, options Options) (_ *Engine, err error) {
	options.Cores = cmp.Or(options.Cores, cores.Available)
	e := &Engine{store: store, Policies: catalog.New(store), Cores: cores.NewBudget(options.Cores)}
	options.Worker = cmp.Or[runs.Worker](options.Worker, runs.LocalWorker{Cores: e.Cores})
	var queue runs.QueueInfo
	if options.Queue != nil {
		id, err := store.ID(ctx)
		if err != nil {
			return nil, err
		}
		if queue, err = options.Queue.Open(id); err != nil {
			return nil, err
		}
	}
	if e.Runs, err = runs.Open(ctx, store, e.Policies, options); err != nil {
		return nil, err
	}
	e.Workers = remote.NewPool(e.Runs, options.Queue, queue)
	e.Sweeps = sweeps.New(store, e.Runs)
	e.lifetime, e.end = context.WithCancel(context.Background())
	return e, nil
}

// Close saves the state of the running runs, which go on at the next Open, and ends every wait,
// subscription and evaluation. Reading still works until the store is closed.
func (e *Engine) Close() {
	e.end()
	e.Runs.Close()
}

// Health reports why the engine cannot keep what it is given, or nil.
func (e *Engine) Health() error { return e.store.Check() }

// WhileOpen returns a context that also ends, with fault.ErrClosing as its cause, when the engine closes.
func (e *Engine) WhileOpen(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	stop := context.AfterFunc(e.lifetime, func() { cancel(fault.ErrClosing) })
	return ctx, func() {
		stop()
		cancel(nil)
	}
}
