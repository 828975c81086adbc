package engine

import (
	"context"
	"errors"
	"fmt"

	"github.com/snakeq/snakeq/engine/eval"
	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/play"
	"github.com/snakeq/snakeq/engine/policy"
)

// Play plays the games of an evaluation until they are over, ctx ends or the engine closes.
func (e *Engine) Play(ctx context.Context, p play.Player, options eval.Options) (eval.Match, error) {
	if err := checkBoard(p, options); err != nil {
		return nil, err
	}
	ctx, cancel := e.WhileOpen(ctx)
	defer cancel()
	if p.Bot != nil {
		return eval.PlayBot(ctx, p.Bot, options, e.Cores)
	}
	match, err := eval.PlayPolicy(ctx, p.Policy.Policy, options, e.Cores)
	if errors.Is(err, policy.ErrOverflow) {
		err = fault.Invalidf("policy", "the Q-values of policy %q overflow, so it has no move: its weights are too large", p.Name)
	}
	return match, err
}

func checkBoard(p play.Player, options eval.Options) error {
	if p.Bot == nil {
		return nil
	}
	return p.Bot.CheckSize(options.Width, options.Height)
}

// Compare ranks at least one player on the same games. They play in turn, so that a comparison takes
// no larger a share of the cores than an evaluation.
func (e *Engine) Compare(ctx context.Context, players []play.Player, options eval.Options) (eval.Comparison, error) {
	blame := func(i int, err error) error { return fault.Blame(fmt.Sprintf("policies[%d]", i), err) }
	var refusals []error
	var awayFromHome []string
	for i, p := range players {
		refusals = append(refusals, blame(i, checkBoard(p, options)))
		if p.Width != 0 && (p.Width != options.Width || p.Height != options.Height) {
			awayFromHome = append(awayFromHome, fmt.Sprintf("%s (%dx%d)", p.Name, p.Width, p.Height))
		}
	}
	if err := errors.Join(refusals...); err != nil {
		return eval.Comparison{}, err
	}
	entrants := make([]eval.Entrant, len(players))
	for i, p := range players {
		match, err := e.Play(ctx, p, options)
		if fault.KindOf(err) == fault.Invalid {
			err = blame(i, err)
		}
		if err != nil {
			return eval.Comparison{}, err
		}
		entrants[i] = eval.Entrant{Name: p.Name, Bot: p.Bot != nil, Match: match}
	}
	comparison := eval.Compare(entrants, options)
	if awayFromHome != nil {
		comparison.Verdict += fmt.Sprintf(" The games were on %dx%d, which is not the training board of %s.", options.Width, options.Height, eval.List(awayFromHome))
	}
	return comparison, nil
}
