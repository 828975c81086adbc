package engine_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/snakeq/snakeq/engine"
	"github.com/snakeq/snakeq/engine/catalog"
	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/runs"
	"github.com/snakeq/snakeq/engine/sweeps"
	"github.com/snakeq/snakeq/migrations"
)

// testdata holds a database of each released schema version, and what the version that wrote it read from it.
// Once a version is released its files never change.
var writeFixture = flag.Bool("write-fixture", false, "write the current schema version's database to testdata")

type contents struct {
	Runs        []runs.Run
	Scores      map[string][]runs.Score
	Curves      map[string][]runs.CurvePoint
	Checkpoints map[string][]runs.Checkpoint
	Weights     map[string][]nn.Layer
	Saved       catalog.Info
	Sweeps      []sweeps.Sweep
}

func (r *rig) contents() contents {
	c := contents{
		Runs: must(r.Runs.List(ctx, runs.Filter{})).Runs, Saved: must(r.Policies.Describe(ctx, "saved")), Sweeps: must(r.Sweeps.List(ctx, "", 0)).Sweeps,
		Scores: map[string][]runs.Score{}, Curves: map[string][]runs.CurvePoint{}, Checkpoints: map[string][]runs.Checkpoint{},
		Weights: map[string][]nn.Layer{"saved": must(r.Policies.Resolve(ctx, "saved")).Network.Layers()},
	}
	for _, run := range c.Runs {
		id := run.ID
		c.Scores[id], c.Curves[id], c.Checkpoints[id] = r.scores(id), must(r.Runs.Curve(ctx, id, 1)), must(r.Runs.Checkpoints(ctx, id))
		for _, checkpoint := range c.Checkpoints[id] {
			name := catalog.CheckpointName(id, checkpoint.Number)
			c.Weights[name] = must(r.Policies.Resolve(ctx, name)).Network.Layers()
		}
	}
	return c
}

func TestDatabasesOfEveryVersionOpenWhole(t *testing.T) {
	if *writeFixture {
		makeFixture(t, filepath.Join("testdata", fmt.Sprint("v", len(must(migrations.Scripts())))))
	}
	fixtures := must(filepath.Glob("testdata/v*.db.gz"))
	if len(fixtures) == 0 {
		t.Fatal("there is no fixture")
	}
	for _, file := range fixtures {
		name := strings.TrimSuffix(file, ".db.gz")
		r := &rig{t: t, path: filepath.Join(t.TempDir(), "old.db")}
		check(os.WriteFile(r.path, readGzip(name+".db.gz"), 0o600))
		r.open(engine.Options{LeaveUnfinished: true})
		t.Cleanup(r.close)

		var want, got map[string]any
		now := r.contents()
		check(json.Unmarshal(readGzip(name+".json.gz"), &want))
		check(json.Unmarshal(must(json.Marshal(now)), &got))
		// A ranking is computed, and may be worded or worked out anew.
		for _, sweep := range want["Sweeps"].([]any) {
			delete(sweep.(map[string]any), "verdict")
			for _, rank := range sweep.(map[string]any)["ranking"].([]any) {
				delete(rank.(map[string]any), "mean_score_ci95")
			}
		}
		wantWithin(t, name, want, got)

		equal(t, "the saved policy's origin", must(r.Policies.Resolve(ctx, "saved")).Origin,
			policy.Origin{Width: 8, Height: 6, Objective: policy.GameObjective(0.9, 1)})
		for _, run := range now.Runs {
			equal(t, run.Name+": start_from", run.Config.StartFrom, run.StartFrom)
			games := run.Games + 20
			must(r.Runs.Resume(ctx, run.ID, runs.Budget{MaxGames: &games}))
			r.await(run.ID, completed)
			equal(t, run.Name+": games after resuming", int64(len(r.scores(run.ID))), games)
		}
	}
}

// wantWithin checks that got has all of want. Later versions may add fields.
func wantWithin(t *testing.T, path string, want, got any) {
	switch want := want.(type) {
	case map[string]any:
		fields, _ := got.(map[string]any)
		for name, value := range want {
			wantWithin(t, path+"."+name, value, fields[name])
		}
	case []any:
		items, _ := got.([]any)
		equal(t, path+" length", len(items), len(want))
		for i := range min(len(items), len(want)) {
			wantWithin(t, fmt.Sprint(path, ".", i), want[i], items[i])
		}
	default:
		equal(t, path, got, want)
	}
}

func makeFixture(t *testing.T, name string) {
	r := newRig(t, engine.Options{Cores: 1})
	create := func(name, preset, from string, games int64) string {
		c, _ := config.OfPreset(preset)
		c.Width, c.Height, c.Hidden, c.ReplaySize, c.EvalGames = 8, 6, []int{8}, 200, 30
		c.MaxGames, c.MaxSteps, c.CheckpointEveryGames = games, 1e12, 100
		spec := runs.Spec{Config: c}
		if from != "" {
			spec = r.from(from, c)
		}
		spec.Name = name
		return must(r.Runs.Create(ctx, spec)).ID
	}
	r.await(create("classic, completed", "classic", "", 300), completed)
	_, _, err := r.Policies.Save(ctx, "saved", r.await(create("rays, completed", "rays", "", 100), completed).ID)
	check(err)
	sweep := must(r.Sweeps.Create(ctx, learningRates(10, []uint64{1, 2}, 0.01, 0.001))).ID
	eventually(t, "the sweep ends", func() bool { return must(r.Sweeps.Sweep(ctx, sweep)).Status == completed })
	interrupted := create("rays, interrupted", "rays", "", 0)
	create("rays, queued with starting weights", "rays", "saved", 0)
	time.Sleep(20 * time.Millisecond)
	r.restart(engine.Options{LeaveUnfinished: true})
	if r.run(interrupted).Steps == 0 {
		t.Fatal("the interrupted run had not begun: try again")
	}

	check(os.MkdirAll(filepath.Dir(name), 0o755))
	writeGzip(name+".json.gz", must(json.Marshal(r.contents())))
	r.close()
	writeGzip(name+".db.gz", must(os.ReadFile(r.path)))
}

func readGzip(path string) []byte {
	return must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(must(os.ReadFile(path)))))))
}

func writeGzip(path string, data []byte) {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	must(writer.Write(data))
	check(writer.Close())
	check(os.WriteFile(path, packed.Bytes(), 0o644))
}
