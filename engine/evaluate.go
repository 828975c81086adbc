package engine

import (
	"context"
	"errors"

	"github.com/snakeq/snakeq/engine/catalog"
	"github.com/snakeq/snakeq/engine/eval"
	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/policy"
)

// Evaluate plays greedy games until they are over, ctx ends or the engine closes.
func (e *Engine) Evaluate(ctx context.Context, p catalog.Policy, options eval.Options) (eval.Evaluation, error) {
	ctx, cancel := e.WhileOpen(ctx)
	defer cancel()
	evaluation, err := eval.Evaluate(ctx, p.Policy, options, e.Cores)
	if errors.Is(err, policy.ErrOverflow) {
		err = fault.Invalidf("policy", "the Q-values of policy %q overflow, so it has no move: its weights are too large", p.Name)
	}
	return evaluation, err
}
