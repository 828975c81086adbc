package engine_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/snakeq/snakeq/engine"
	"github.com/snakeq/snakeq/engine/eval"
	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/play"
)

func (r *rig) player(ref string) play.Player { return must(play.Find(ctx, r.Policies, ref)) }

func TestAPolicyPlaysOnAfterItsRunIsDeleted(t *testing.T) {
	r := newRig(t, engine.Options{Cores: 1})
	id := r.train(small(10))
	gone := r.player(id)
	check(r.Runs.Delete(ctx, id))
	equal(t, "games", len(must(r.Play(ctx, gone, eval.Options{Games: 10, Width: 8, Height: 8}))), 10)
}

func TestGamesEndWithTheirCallerOrTheEngine(t *testing.T) {
	for _, ref := range []string{"spatial", "bot:shortcut"} {
		r := newRig(t, engine.Options{Cores: 1})
		player, endless := r.player(ref), eval.Options{Games: 1_000_000, Width: 64, Height: 64}
		brief, cancel := context.WithTimeout(ctx, 20*time.Millisecond)
		if _, err := r.Play(brief, player, endless); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: got %v after the caller left", ref, err)
		}
		cancel()
		time.AfterFunc(20*time.Millisecond, r.Close)
		wantError(t, errorOf(r.Compare(ctx, []play.Player{player}, endless)), fault.Unavailable, "shutting down")
	}
}

func TestABotsGamesDoNotDependOnTheCores(t *testing.T) {
	one, three := newRig(t, engine.Options{Cores: 1}), newRig(t, engine.Options{Cores: 3})
	options := eval.Options{Games: 120, Width: 6, Height: 6, Seed: 4}
	for _, ref := range []string{"bot:random", "bot:lanes", "bot:shortcut"} {
		equal(t, ref, must(three.Play(ctx, three.player(ref), options)), must(one.Play(ctx, one.player(ref), options)))
	}
}
