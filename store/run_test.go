package store

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/snakeq/snakeq/engine/builtin"
	"github.com/snakeq/snakeq/engine/catalog"
	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/runs"
)

func TestListingRuns(t *testing.T) {
	s := newStore(t)
	for _, name := range []string{"Alpha", "100%", "alphabet", "gamma", "delta"} {
		addRun(s, name)
	}
	stopped := newRun("gamma").Run
	stopped.Status = runs.Stopped
	check(s.UpdateRuns(ctx, stopped))
	list := func(filter runs.Filter) (names []string) {
		for filter.Limit = 2; ; {
			page := must(s.Runs(ctx, filter))
			for _, run := range page.Runs {
				names = append(names, run.Name)
			}
			if page.NextAfter == nil {
				equal(t, "total", page.Total, len(names))
				return names
			}
			filter.After = *page.NextAfter
		}
	}
	equal(t, "all", list(runs.Filter{}), []string{"delta", "gamma", "alphabet", "100%", "Alpha"})
	equal(t, "completed", list(runs.Filter{Status: runs.Completed}), []string{"delta", "alphabet", "100%", "Alpha"})
	equal(t, "by name", list(runs.Filter{Search: "ALPHA"}), []string{"alphabet", "Alpha"})
	equal(t, "by a name with a wildcard", list(runs.Filter{Search: "%"}), []string{"100%"})

	after := *must(s.Runs(ctx, runs.Filter{Limit: 2})).NextAfter
	check(s.DeleteRun(ctx, "gamma"))
	equal(t, "after a deleted run", must(s.Runs(ctx, runs.Filter{After: after, Limit: 1})).Runs[0].Name, "alphabet")
	_, err := s.Runs(ctx, runs.Filter{After: "alphabet", Limit: 1})
	equal(t, "a made-up cursor", fault.KindOf(err), fault.Invalid)
}

// fullBatch has some of everything.
func fullBatch(run *runs.Run, snapshot []byte) runs.Batch {
	batch := nextBatch(run, 5000, rand.New(rand.NewPCG(1, 2)))
	policy, _ := builtin.Policy("rays")
	batch.Checkpoints = []runs.NewCheckpoint{{Checkpoint: runs.Checkpoint{Number: int(run.Games)}, Policy: policy}}
	batch.Snapshot = runs.NewSnapshot(snapshot)
	return batch
}

func TestSpaceIsReused(t *testing.T) {
	s := newStore(t)
	snapshot := noise(10<<20 + 1)
	for _, id := range []string{"a", "b", "c"} {
		run := addRun(s, id)
		for range 2 {
			check(s.Commit(ctx, fullBatch(run, snapshot)))
		}
		if !bytes.Equal(must(must(s.ResumePoint(ctx, id)).Snapshot.Bytes()), snapshot) {
			t.Error("the snapshot changed")
		}
		if size := bytesOnDisk(s); size > 12<<20 {
			t.Errorf("with run %s the files take %d bytes", id, size)
		}
		check(s.DeleteRun(ctx, id))
	}
}

func TestAFullDatabaseRefusesTheWholeBatchAndStaysSound(t *testing.T) {
	s := newStore(t)
	run := addRun(s, "a")
	check(s.Commit(ctx, fullBatch(run, []byte("first"))))
	must(s.writer.Exec("PRAGMA max_page_count = 128"))
	second := fullBatch(run, noise(2<<20))
	equal(t, "kind of error", fault.KindOf(s.Commit(ctx, second)), fault.Unavailable)
	equal(t, "games", must(s.Run(ctx, "a")).Games, 5000)
	equal(t, "further scores", len(must(s.Scores(ctx, "a", 5000, 10))), 0)
	equal(t, "snapshot", string(must(must(s.ResumePoint(ctx, "a")).Snapshot.Bytes())), "first")

	must(s.writer.Exec("PRAGMA max_page_count = 100000"))
	check(s.Commit(ctx, second))
	var integrity string
	check(s.readers.QueryRow("PRAGMA integrity_check").Scan(&integrity))
	equal(t, "integrity", integrity, "ok")
}

func TestDamageIsDetected(t *testing.T) {
	s := newStore(t)
	check(s.Commit(ctx, fullBatch(addRun(s, "a"), noise(1000))))
	for _, column := range [][2]string{{"checkpoints", "weights"}, {"snapshot_parts", "zstd"}} {
		var data []byte
		check(s.readers.QueryRow("SELECT " + column[1] + " FROM " + column[0]).Scan(&data))
		data[len(data)/2] ^= 1
		must(s.writer.Exec("UPDATE "+column[0]+" SET "+column[1]+" = ?", data))
	}
	must(s.writer.Exec("UPDATE score_chunks SET games = substr(games, 1, 1000)"))

	_, _, checkpointErr := s.CheckpointPolicy(ctx, "a", catalog.PickLatest)
	_, snapshotErr := must(s.ResumePoint(ctx, "a")).Snapshot.Bytes()
	_, scoresErr := s.Scores(ctx, "a", 0, 10)
	for _, err := range []error{checkpointErr, snapshotErr, scoresErr} {
		if err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("got %v", err)
		}
	}
}
