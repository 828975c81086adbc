package engine

import (
	"context"
	"errors"

	"github.com/snakeq/snakeq/engine/dqn"
	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/policy"
)

// Evaluate plays greedy games until they are over or ctx ends.
// As many evaluations play at once as there are cores, and others wait their turn.
func (e *Engine) Evaluate(ctx context.Context, p Policy, options dqn.EvalOptions) (dqn.Evaluation, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(e.lifetime, func() { cancel(fault.ErrClosing) })()
	select {
	case e.evaluations <- struct{}{}:
		defer func() { <-e.evaluations }()
	case <-ctx.Done():
		return dqn.Evaluation{}, context.Cause(ctx)
	}

	options.Cores = cores
	defer addThreads(options.Cores)()
	evaluation, err := dqn.Evaluate(ctx, p.Policy, options)
	if errors.Is(err, policy.ErrOverflow) {
		err = fault.Invalidf("policy", "the Q-values of policy %q overflow, so it has no move: its weights are too large", p.Name)
	} else if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return evaluation, err
}
