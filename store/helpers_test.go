package store

import (
	"context"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/curriculum"
	"github.com/snakeq/snakeq/engine/runs"
	"github.com/snakeq/snakeq/engine/snake"
)

var ctx = context.Background()

func newStore(t testing.TB) *Store {
	s := must(Open(filepath.Join(t.TempDir(), "test.db")))
	t.Cleanup(func() { check(s.Close()) })
	return s
}

func newRun(id string) runs.NewRun {
	c, _ := config.OfPreset("rays")
	return runs.NewRun{Run: runs.Run{ID: id, Name: id, Status: runs.Completed, Config: c}}
}

func addRun(s *Store, id string) *runs.Run {
	run := newRun(id)
	check(s.CreateRuns(ctx, []runs.NewRun{run}))
	return &run.Run
}

// nextBatch makes up further games of a run, at a thousand steps a second.
// A fifth are on a practice board, and a fifth began midway.
func nextBatch(run *runs.Run, games int, random *rand.Rand) runs.Batch {
	batch := runs.Batch{Since: runs.Clock{Steps: run.Steps, Seconds: run.Seconds}}
	for range games {
		score := curriculum.Score{
			Score: random.IntN(398), Steps: 1 + random.IntN(2000), Outcome: snake.Wall + snake.Outcome(random.IntN(4)), Width: 20, Height: 20,
		}
		switch random.IntN(5) {
		case 0:
			score.Height = 10
		case 1:
			score.StartScore = 1 + random.IntN(100)
		}
		run.Games, run.Steps = run.Games+1, run.Steps+random.Int64N(1000)
		score.Game, score.RunSteps = run.Games, run.Steps
		batch.Scores = append(batch.Scores, score)
	}
	run.Seconds = float64(run.Steps) / 1000
	batch.Run = *run
	return batch
}

func noise(size int) []byte {
	data := make([]byte, size)
	must(rand.NewChaCha8([32]byte{}).Read(data))
	return data
}

func bytesOnDisk(s *Store) (total int64) {
	for _, name := range must(filepath.Glob(s.path + "*")) {
		total += must(os.Stat(name)).Size()
	}
	return total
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

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
