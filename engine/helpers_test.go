package engine_test

import (
	"context"
	"path/filepath"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/snakeq/snakeq/engine"
	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/runs"
	"github.com/snakeq/snakeq/store"
)

var ctx = context.Background()

// faultyStore is the real store, with a hook that can delay or refuse the writes of runs.
type faultyStore struct {
	*store.Store
	hook atomic.Pointer[func(batch *runs.Batch) error] // batch is nil for a change of status
}

func (s *faultyStore) beforeWrite(hook func(*runs.Batch) error) { s.hook.Store(&hook) }

func (s *faultyStore) fault(batch *runs.Batch) error {
	if hook := s.hook.Load(); hook != nil && *hook != nil {
		return (*hook)(batch)
	}
	return nil
}

func (s *faultyStore) Commit(ctx context.Context, batch runs.Batch) error {
	if err := s.fault(&batch); err != nil {
		return err
	}
	return s.Store.Commit(ctx, batch)
}

func (s *faultyStore) UpdateRuns(ctx context.Context, changed ...runs.Run) error {
	if err := s.fault(nil); err != nil {
		return err
	}
	return s.Store.UpdateRuns(ctx, changed...)
}

// rig is an engine on a real database.
type rig struct {
	*engine.Engine
	t     *testing.T
	path  string
	store *faultyStore
}

func newRig(t *testing.T, options engine.Options) *rig {
	r := &rig{t: t, path: filepath.Join(t.TempDir(), "test.db")}
	r.open(options)
	t.Cleanup(r.close)
	return r
}

func (r *rig) open(options engine.Options) {
	r.store = &faultyStore{Store: must(store.Open(r.path))}
	r.Engine = must(engine.Open(ctx, r.store, options))
}

func (r *rig) close() {
	r.Close()
	check(r.store.Close())
}

func (r *rig) restart(options engine.Options) {
	r.close()
	r.open(options)
}

func (r *rig) start(c config.Config) string {
	return must(r.Runs.Create(ctx, runs.Spec{Config: c})).ID
}

func (r *rig) stop(id string) (runs.Run, error) {
	if err := r.Runs.Stop(ctx, id); err != nil {
		return runs.Run{}, err
	}
	return r.Runs.Run(ctx, id)
}

// from is a run that starts from a policy.
func (r *rig) from(ref string, c config.Config) runs.Spec {
	return runs.Spec{Config: c, Start: new(must(r.Policies.Resolve(ctx, ref)))}
}

func (r *rig) run(id string) runs.Run { return must(r.Runs.Run(ctx, id)) }

func (r *rig) await(id string, want runs.Status) runs.Run {
	r.t.Helper()
	run := must(r.Runs.Wait(ctx, id, 2*time.Minute))
	if run.Status != want {
		r.t.Fatalf("run ended as %s (%s), want %s", run.Status, reason(run), want)
	}
	return run
}

func (r *rig) train(c config.Config) string {
	r.t.Helper()
	return r.await(r.start(c), runs.Completed).ID
}

func (r *rig) wantStatuses(ids []string, want ...runs.Status) {
	r.t.Helper()
	var got []runs.Status
	for _, id := range ids {
		got = append(got, r.run(id).Status)
	}
	equal(r.t, "statuses", got, want)
}

func (r *rig) scores(id string) (scores []runs.Score) {
	check(r.Runs.EachScore(ctx, id, 0, func(score runs.Score) error {
		scores = append(scores, score)
		return nil
	}))
	return scores
}

func (r *rig) weights(ref string) []byte {
	return must(must(r.Policies.Resolve(ctx, ref)).MarshalBinary())
}

// wantSameRuns compares all that does not depend on the clock.
func (r *rig) wantSameRuns(got, want string) {
	r.t.Helper()
	outcome := func(id string) map[string]any {
		run, checkpoints, curve := r.run(id), must(r.Runs.Checkpoints(ctx, id)), must(r.Runs.Curve(ctx, id, 3))
		for i := range checkpoints {
			checkpoints[i].Seconds, checkpoints[i].CreatedAt = 0, time.Time{}
		}
		for i := range curve {
			curve[i].Seconds = 0
		}
		return map[string]any{
			"summary": []any{run.Games, run.Steps, run.BestScore, run.MeanScore}, "scores": r.scores(id), "curve": curve,
			"diagnostics": must(r.Runs.Diagnostics(ctx, id, 1))[0].Rows, "checkpoints": checkpoints, "final weights": r.weights(id + "@latest"), "best weights": r.weights(id),
		}
	}
	wanted := outcome(want)
	for part, value := range outcome(got) {
		if !reflect.DeepEqual(value, wanted[part]) {
			r.t.Errorf("the runs differ in their %s", part)
		}
	}
}

// small is a run that plays many games a second.
func small(games int64) config.Config {
	c, _ := config.OfPreset("classic")
	c.Width, c.Height, c.Hidden = 6, 6, []int{16}
	c.BatchSize, c.ReplaySize, c.EvalGames, c.MaxGames = 16, 500, 30, games
	return c
}

func endless() config.Config { return small(1e9) }

func reason(run runs.Run) string {
	if run.Error == nil {
		return ""
	}
	return *run.Error
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("timed out waiting until %s", what)
		}
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func errorOf[T any](_ T, err error) error { return err }

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func wantError(t *testing.T, err error, kind fault.Kind, words string) {
	t.Helper()
	if err == nil || fault.KindOf(err) != kind || !strings.Contains(err.Error(), words) {
		t.Errorf("got error %q of kind %d, want kind %d with %q", err, fault.KindOf(err), kind, words)
	}
}
