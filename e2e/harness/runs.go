package harness

import (
	"reflect"
	"time"

	"github.com/snakeq/snakeq/engine/runs"
)

// CreateRun starts a run with the fields of a JSON object, and returns its id.
func (s *Server) CreateRun(fields string) string {
	s.t.Helper()
	return Call[runs.Run](s, "POST", "/runs", "{"+fields+"}").ID
}

// Run reads a run.
func (s *Server) Run(id string) runs.Run {
	s.t.Helper()
	return Call[runs.Run](s, "GET", "/runs/"+id, "")
}

// AwaitRun waits for a run to end, which it must do with that status.
func (s *Server) AwaitRun(id string, want runs.Status) runs.Run {
	s.t.Helper()
	run := Call[runs.Run](s, "GET", "/runs/"+id+"?wait=30m", "")
	if run.Status != want {
		s.t.Fatalf("the run is %s, want %s:\n%s", run.Status, want, s.Log())
	}
	return run
}

// AwaitProgress returns once a run has stored games beyond those that it has now.
func (s *Server) AwaitProgress(id string) {
	s.t.Helper()
	for before := s.Run(id); ; time.Sleep(20 * time.Millisecond) {
		if run := s.Run(id); run.Games > before.Games {
			return
		} else if run.Status.Ended() {
			s.t.Fatalf("the run is %s:\n%s", run.Status, s.Log())
		}
	}
}

// ScoresCSV is every game of a run.
func (s *Server) ScoresCSV(id string) []byte {
	s.t.Helper()
	return s.Must("GET", "/runs/"+id+"/scores?format=csv", "")
}

// Results is all that a run leaves behind, less what depends on the clock.
func (s *Server) Results(id string) map[string]any {
	s.t.Helper()
	run := s.Run(id)
	checkpoints := Call[struct{ Checkpoints []runs.Checkpoint }](s, "GET", "/runs/"+id+"/checkpoints", "").Checkpoints
	for i := range checkpoints {
		checkpoints[i].Seconds, checkpoints[i].CreatedAt = 0, time.Time{}
	}
	return map[string]any{
		"summary":       []any{run.Games, run.Steps, run.BestScore, run.MeanScore},
		"test":          run.Test,
		"scores":        s.ScoresCSV(id),
		"diagnostics":   s.Must("GET", "/runs/"+id+"/diagnostics", ""),
		"checkpoints":   checkpoints,
		"final weights": s.Must("GET", "/policies/"+id+"@latest/weights", ""),
		"best weights":  s.Must("GET", "/policies/"+id+"/weights", ""),
	}
}

// WantResults fails the test unless a run has those Results.
func (s *Server) WantResults(id string, want map[string]any) {
	s.t.Helper()
	for part, value := range s.Results(id) {
		if !reflect.DeepEqual(value, want[part]) {
			s.t.Errorf("the runs differ in their %s", part)
		}
	}
}
