package engine

import (
	"context"

	"github.com/snakeq/snakeq/engine/dqn"
)

// PolicyEvaluation is an evaluation, with the name of the policy that played.
type PolicyEvaluation struct {
	Policy string `json:"policy"`
	dqn.Evaluation
}

// Evaluate plays greedy games with the policy that ref names, until they are over or ctx ends.
// As many evaluations play at once as there are cores, and others wait their turn.
func (e *Engine) Evaluate(ctx context.Context, ref string, options dqn.EvalOptions) (PolicyEvaluation, error) {
	policy, err := e.Resolve(ctx, ref)
	if err != nil {
		return PolicyEvaluation{}, err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(e.lifetime, func() { cancel(errClosed) })()
	select {
	case e.evaluations <- struct{}{}:
		defer func() { <-e.evaluations }()
	case <-ctx.Done():
		return PolicyEvaluation{}, context.Cause(ctx)
	}

	options.Cores = cores
	defer addThreads(options.Cores)()
	evaluation, err := dqn.Evaluate(ctx, policy.Policy, options)
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return PolicyEvaluation{policy.Name, evaluation}, err
}
