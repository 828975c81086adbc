package e2e

import (
	"net/http"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/snakeq/snakeq/e2e/harness"
	"github.com/snakeq/snakeq/engine/runs"
)

func TestARunStoppedByAFailedWriteResumesExactly(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	limitFileSize := func(bytes uint64) {
		noError(t, unix.Prlimit(s.PID(), unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: bytes, Max: unix.RLIM_INFINITY}, nil))
	}
	fields := smallPresets["rays"] + endlessRun
	id := s.CreateRun(fields)
	s.AwaitProgress(id)

	limitFileSize(4096) // less than one page of the database
	if run := s.AwaitRun(id, runs.Stopped); run.Error == nil || !strings.Contains(*run.Error, "cannot write") {
		t.Fatalf("the run gives no reason:\n%s", s.Log())
	}
	if status, reply := s.Do("POST", "/runs/"+id+"/resume", ""); status != http.StatusServiceUnavailable {
		t.Errorf("resuming without room: %d %s", status, reply)
	}
	s.Must("GET", "/policies/"+id+"/weights", "")

	limitFileSize(unix.RLIM_INFINITY)
	finishAndCompare(t, s, id, fields)
	wantSoundDatabase(t, s)
}
