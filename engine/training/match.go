package training

import (
	"errors"

	"github.com/snakeq/snakeq/engine/eval"
	"github.com/snakeq/snakeq/engine/policy"
)

// playSlice advances the match, and deals the next batch of games if the last is over.
func (r *Run) playSlice(p policy.Policy, options eval.Options, threads int) error {
	if !r.match.Playing() {
		r.match.Deal(options, evalBatch)
	}
	err := r.match.Play(p, threads)
	if errors.Is(err, policy.ErrOverflow) {
		return r.trainer.Diverged("a Q-value")
	}
	return err
}

// progress is the share of the match that is played. A game in play counts by how full its board is.
func (r *Run) progress(options eval.Options) (share float64) {
	for _, episode := range r.match {
		if game := episode.Game; game == nil {
			share++
		} else {
			share += float64(game.Length()) / float64(game.Grid().Area())
		}
	}
	return share / float64(options.Games)
}

func (r *Run) matchSteps() (steps int64) {
	for _, episode := range r.match {
		if steps += int64(episode.Steps); episode.Game != nil {
			steps += int64(episode.Game.Steps())
		}
	}
	return steps
}
