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
	"testing"
	"time"

	"github.com/snakeq/snakeq/engine"
	"github.com/snakeq/snakeq/engine/dqn"
	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/migrations"
)

// testdata holds a database of each schema version, and what the version that wrote it read from it.
// Once a version is released its files never change.
var writeFixture = flag.Bool("write-fixture", false, "write the current schema version's database to testdata")

type contents struct {
	Runs        []engine.Run
	Scores      map[string][]engine.Score
	Curves      map[string][]engine.CurvePoint
	Checkpoints map[string][]engine.Checkpoint
	Weights     map[string][]nn.Layer
	Saved       engine.PolicyInfo
	Sweeps      []engine.Sweep
}

func (r *rig) contents() contents {
	c := contents{
		Runs: must(r.Runs(ctx, engine.RunFilter{})).Runs, Saved: must(r.PolicyInfo(ctx, "saved")), Sweeps: must(r.Sweeps(ctx, "", 0)).Sweeps,
		Scores: map[string][]engine.Score{}, Curves: map[string][]engine.CurvePoint{}, Checkpoints: map[string][]engine.Checkpoint{},
		Weights: map[string][]nn.Layer{"saved": must(r.Resolve(ctx, "saved")).Network.Layers()},
	}
	for _, run := range c.Runs {
		id := run.ID
		c.Scores[id], c.Curves[id], c.Checkpoints[id] = r.scores(id), must(r.Curve(ctx, id, 1)), must(r.Checkpoints(ctx, id))
		for _, checkpoint := range c.Checkpoints[id] {
			name := engine.CheckpointName(id, checkpoint.Number)
			c.Weights[name] = must(r.Resolve(ctx, name)).Network.Layers()
		}
	}
	return c
}

func TestDatabasesOfEveryVersionOpenWhole(t *testing.T) {
	newest := len(must(migrations.Scripts()))
	if *writeFixture {
		makeFixture(t, fixtureName(newest))
	}
	for version := 1; version <= newest; version++ {
		name := fixtureName(version)
		r := &rig{t: t, path: filepath.Join(t.TempDir(), "old.db")}
		check(os.WriteFile(r.path, readGzip(name+".db.gz"), 0o600))
		r.open(engine.Options{LeaveUnfinished: true})
		t.Cleanup(r.close)

		var want contents
		decoder := json.NewDecoder(bytes.NewReader(readGzip(name + ".json.gz")))
		decoder.DisallowUnknownFields()
		check(decoder.Decode(&want))
		got := r.contents()
		// Rankings are computed, and may be worded anew or round differently on another CPU.
		for i := range want.Sweeps {
			got.Sweeps[i].Verdict, want.Sweeps[i].Verdict = "", ""
			for rank := range want.Sweeps[i].Ranking {
				got.Sweeps[i].Ranking[rank].MeanScoreCI95, want.Sweeps[i].Ranking[rank].MeanScoreCI95 = nil, nil
			}
		}
		if !bytes.Equal(must(json.Marshal(got)), must(json.Marshal(want))) {
			t.Errorf("%s reads differently now", name)
		}

		for _, run := range want.Runs {
			games := run.Games + 20
			must(r.ResumeRun(ctx, run.ID, engine.Budget{MaxGames: &games}))
			r.await(run.ID, completed)
			equal(t, run.Name+": games after resuming", int64(len(r.scores(run.ID))), games)
		}
	}
}

func fixtureName(version int) string { return filepath.Join("testdata", fmt.Sprint("v", version)) }

func makeFixture(t *testing.T, name string) {
	r := newRig(t, engine.Options{Cores: 1})
	create := func(name, preset, from string, games int64) string {
		config, _ := dqn.Preset(preset)
		config.Width, config.Height, config.Hidden, config.ReplaySize, config.EvalGames = 8, 6, []int{8}, 200, 30
		config.MaxGames, config.MaxSteps, config.CheckpointEveryGames = games, 1e12, 100
		return must(r.CreateRun(ctx, engine.RunSpec{Name: name, Config: config, From: from})).ID
	}
	r.await(create("classic, completed", "classic", "", 300), completed)
	_, _, err := r.SavePolicy(ctx, "saved", r.await(create("rays, completed", "rays", "", 100), completed).ID)
	check(err)
	sweep := must(r.CreateSweep(ctx, learningRates(10, []uint64{1, 2}, 0.01, 0.001))).ID
	eventually(t, "the sweep ends", func() bool { return must(r.Sweep(ctx, sweep)).Status == completed })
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
