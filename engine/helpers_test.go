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
	"github.com/snakeq/snakeq/engine/dqn"
	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/store"
)

var ctx = context.Background()

// faultyStore is the real store, with a hook that can delay or refuse the writes of runs.
type faultyStore struct {
	*store.Store
	hook atomic.Pointer[func(batch *engine.Batch) error] // batch is nil for a change of status
}

func (s *faultyStore) beforeWrite(hook func(*engine.Batch) error) { s.hook.Store(&hook) }

func (s *faultyStore) fault(batch *engine.Batch) error {
	if hook := s.hook.Load(); hook != nil && *hook != nil {
		return (*hook)(batch)
	}
	return nil
}

func (s *faultyStore) Commit(ctx context.Context, batch engine.Batch) error {
	if err := s.fault(&batch); err != nil {
		return err
	}
	return s.Store.Commit(ctx, batch)
}

func (s *faultyStore) UpdateRuns(ctx context.Context, runs ...engine.Run) error {
	if err := s.fault(nil); err != nil {
		return err
	}
	return s.Store.UpdateRuns(ctx, runs...)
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

func (r *rig) start(config dqn.Config) string {
	return must(r.CreateRun(ctx, engine.RunSpec{Config: config})).ID
}

func (r *rig) run(id string) engine.Run { return must(r.Run(ctx, id)) }

func (r *rig) await(id string, want engine.Status) engine.Run {
	r.t.Helper()
	run := must(r.WaitRun(ctx, id, 2*time.Minute))
	if run.Status != want {
		r.t.Fatalf("run ended as %s (%s), want %s", run.Status, reason(run), want)
	}
	return run
}

func (r *rig) train(config dqn.Config) string {
	r.t.Helper()
	return r.await(r.start(config), engine.Completed).ID
}

func (r *rig) wantStatuses(ids []string, want ...engine.Status) {
	r.t.Helper()
	var got []engine.Status
	for _, id := range ids {
		got = append(got, r.run(id).Status)
	}
	equal(r.t, "statuses", got, want)
}

func (r *rig) scores(id string) (scores []engine.Score) {
	check(r.EachScore(ctx, id, 0, func(score engine.Score) error {
		scores = append(scores, score)
		return nil
	}))
	return scores
}

func (r *rig) weights(ref string) []byte { return must(must(r.Resolve(ctx, ref)).MarshalBinary()) }

// wantSameRuns compares all that does not depend on the clock.
func (r *rig) wantSameRuns(got, want string) {
	r.t.Helper()
	outcome := func(id string) map[string]any {
		run, checkpoints, curve := r.run(id), must(r.Checkpoints(ctx, id)), must(r.Curve(ctx, id, 3))
		for i := range checkpoints {
			checkpoints[i].Seconds, checkpoints[i].CreatedAt = 0, time.Time{}
		}
		for i := range curve {
			curve[i].Seconds = 0
		}
		return map[string]any{
			"summary": []any{run.Games, run.Steps, run.BestScore, run.MeanScore}, "scores": r.scores(id), "curve": curve,
			"checkpoints": checkpoints, "final weights": r.weights(id + "@latest"), "best weights": r.weights(id),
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
func small(games int64) dqn.Config {
	config, _ := dqn.Preset("classic")
	config.Width, config.Height, config.Hidden = 6, 6, []int{16}
	config.BatchSize, config.ReplaySize, config.EvalGames, config.MaxGames = 16, 500, 30, games
	return config
}

func endless() dqn.Config { return small(1e9) }

func reason(run engine.Run) string {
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
