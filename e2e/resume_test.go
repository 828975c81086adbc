package e2e

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"github.com/snakeq/snakeq/e2e/harness"
	"github.com/snakeq/snakeq/engine/runs"
)

var kills = flag.Int("kills", 2, "how often to kill -9 the server for each preset")

// Presets sized so that tests stay quick, with checkpoints frequent enough to be thinned.
var smallPresets = map[string]string{
	"classic": `"preset": "classic", "width": 10, "height": 8, "checkpoint_every_games": 3`,
	"rays":    `"preset": "rays", "width": 8, "height": 8, "checkpoint_every_games": 3`,
	"spatial": `"preset": "spatial", "width": 8, "height": 8, "parallel_games": 128, "lag": 16, "replay_size": 20000, "checkpoint_every_steps": 4000, "decay_steps": 2000000`,
}

// finishAndCompare gives a stopped run a budget of games that it has not reached, and compares it with
// a run that nothing disturbed.
func finishAndCompare(t *testing.T, s *harness.Server, id, fields string) {
	t.Helper()
	budget := fmt.Sprintf(`"max_games": %d`, s.Run(id).Games+100)
	s.Must("POST", "/runs/"+id+"/resume", "{"+budget+"}")
	undisturbed := s.CreateRun(fields + ", " + budget)
	run := s.AwaitRun(id, runs.Completed)
	s.AwaitRun(undisturbed, runs.Completed)
	s.WantResults(id, s.Results(undisturbed))
	if rows := bytes.Count(s.ScoresCSV(id), []byte("\n")) - 1; int64(rows) != run.Config.MaxGames {
		t.Errorf("%d scores for %d games", rows, run.Config.MaxGames)
	}
	t.Logf("compared %d games and %d steps", run.Games, run.Steps)
}

// endlessRun is a budget that no machine spends before the test has interrupted it.
const endlessRun = `, "seed": 7, "eval_games": 30, "max_steps": 1e12`

func TestInterruptionsChangeNothing(t *testing.T) {
	for preset, fields := range smallPresets {
		t.Run(preset, func(t *testing.T) {
			t.Parallel()
			s, random := harness.Start(t), rand.New(rand.NewPCG(uint64(len(preset)), 0))
			id := s.CreateRun(fields + endlessRun)
			interrupt := func(how func()) {
				time.Sleep(time.Duration(random.Int64N(int64(300 * time.Millisecond))))
				seen := s.ScoresCSV(id)
				how()
				if status := s.Run(id).Status; status != runs.Running {
					t.Fatalf("the run is %s:\n%s", status, s.Log())
				}
				if !bytes.HasPrefix(s.ScoresCSV(id), seen) {
					t.Fatal("scores that were once read have changed or gone")
				}
			}

			for kill := range *kills {
				// Two kills in three find the history ahead of the snapshot. The third may hit the replay.
				if kill%3 != 2 {
					s.AwaitProgress(id)
				}
				// In a long test, some kills come as the periodic snapshot is being written.
				if kill%16 == 15 {
					time.Sleep(7900 * time.Millisecond)
				}
				interrupt(func() { s.Kill(); s.RestartOnNewPort() })
				if kill%4 == 0 {
					interrupt(func() { s.Stop(); s.RestartOnNewPort() })
					interrupt(func() { s.Must("POST", "/runs/"+id+"/stop", ""); s.Must("POST", "/runs/"+id+"/resume", "") })
				}
			}
			s.Must("POST", "/runs/"+id+"/stop", "")
			finishAndCompare(t, s, id, fields+endlessRun)
			wantSoundDatabase(t, s)
		})
	}
}

func TestQueuedRunsGoOnAfterACrash(t *testing.T) {
	t.Parallel()
	s := harness.Start(t, "--cores", "1")
	first := s.CreateRun(smallPresets["rays"] + endlessRun)
	second := s.CreateRun(smallPresets["rays"] + `, "max_games": 10`)
	s.Kill()
	s.RestartOnNewPort()
	if a, b := s.Run(first).Status, s.Run(second).Status; a != runs.Running || b != runs.Queued {
		t.Fatalf("the runs are %s and %s", a, b)
	}
	s.Must("POST", "/runs/"+first+"/stop", "")
	s.AwaitRun(second, runs.Completed)
}

func TestClassicRepeatsItselfAndExtendsExactly(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	train := func(seed, games int) string {
		id := s.CreateRun(fmt.Sprintf(`"preset": "classic", "seed": %d, "max_games": %d`, seed, games))
		return s.AwaitRun(id, runs.Completed).ID
	}
	id := train(0, 100)
	s.WantResults(train(0, 100), s.Results(id))
	if bytes.Equal(s.ScoresCSV(train(1, 100)), s.ScoresCSV(id)) {
		t.Error("seeds 0 and 1 give the same scores")
	}
	s.Must("POST", "/runs/"+id+"/resume", `{"max_games": 200}`)
	// The checkpoints may differ, since the end of the first budget called for an evaluation.
	extended, whole := s.Results(s.AwaitRun(id, runs.Completed).ID), s.Results(train(0, 200))
	for _, part := range []string{"summary", "scores", "final weights"} {
		if !reflect.DeepEqual(extended[part], whole[part]) {
			t.Errorf("100 games and 100 more differ from 200 in their %s", part)
		}
	}
}
