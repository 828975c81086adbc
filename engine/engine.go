// Package engine puts together the parts that the API serves. It knows neither SQL nor HTTP.
package engine

import (
	"cmp"
	"context"
	"errors"

	"github.com/snakeq/snakeq/engine/catalog"
	"github.com/snakeq/snakeq/engine/cores"
	"github.com/snakeq/snakeq/engine/eval"
	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/runs"
	"github.com/snakeq/snakeq/engine/sweeps"
)

// Store is what the engine needs from a database. Each write is atomic and durable once it returns.
// Something unknown is a NotFound error, and a write that the disk refuses is Unavailable.
type Store interface {
	runs.Store
	catalog.Store
	sweeps.Store
}

// Options configures an Engine. The zero value is right for a server.
type Options = runs.Options

// Engine trains runs and serves their results. It is safe for concurrent use.
type Engine struct {
	Runs     *runs.Scheduler
	Sweeps   *sweeps.Service
	Policies *catalog.Catalog

	evaluations chan struct{} // one token for each evaluation under way
	lifetime    context.Context
	end         context.CancelFunc
}

// Open starts an engine on a store. Runs that were queued or running go on, in their order.
func Open(ctx context.Context, store Store, options Options) (_ *Engine, err error) {
	e := &Engine{Policies: catalog.New(store)}
	options.Cores = cmp.Or(options.Cores, cores.Available)
	if e.Runs, err = runs.Open(ctx, store, e.Policies, options); err != nil {
		return nil, err
	}
	e.Sweeps, e.evaluations = sweeps.New(store, e.Runs), make(chan struct{}, options.Cores)
	e.lifetime, e.end = context.WithCancel(context.Background())
	return e, nil
}

// Close saves the state of the running runs, which go on at the next Open, and ends every wait,
// subscription and evaluation. Reading still works until the store is closed.
func (e *Engine) Close() {
	e.end()
	e.Runs.Close()
}

// Evaluate plays greedy games until they are over or ctx ends.
// As many evaluations play at once as there are cores, and others wait their turn.
func (e *Engine) Evaluate(ctx context.Context, p catalog.Policy, options eval.Options) (eval.Evaluation, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(e.lifetime, func() { cancel(fault.ErrClosing) })()
	select {
	case e.evaluations <- struct{}{}:
		defer func() { <-e.evaluations }()
	case <-ctx.Done():
		return eval.Evaluation{}, context.Cause(ctx)
	}

	defer cores.AddThreads(cores.Available)()
	evaluation, err := eval.Evaluate(ctx, p.Policy, options, cores.Available)
	if errors.Is(err, policy.ErrOverflow) {
		err = fault.Invalidf("policy", "the Q-values of policy %q overflow, so it has no move: its weights are too large", p.Name)
	} else if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return evaluation, err
}

// PolicyInfo is catalog.Info.
type PolicyInfo = catalog.Info
