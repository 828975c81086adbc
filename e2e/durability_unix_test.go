//go:build unix

package e2e

import (
	"database/sql"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/snakeq/snakeq/e2e/harness"
	"github.com/snakeq/snakeq/engine/runs"
)

func savePolicy(s *harness.Server, name string) {
	s.Must(http.MethodPut, "/policies/"+name, `{"from": "classic"}`)
}

func TestAServerRefusesWritesOnceItsFilesAreGone(t *testing.T) {
	t.Parallel()
	// Each returns where the database is afterwards.
	for name, mishap := range map[string]func(db string) (string, error){
		"all removed": func(db string) (string, error) { return "", os.RemoveAll(filepath.Dir(db)) },
		"moved":       func(db string) (string, error) { return db + ".moved", os.Rename(db, db+".moved") },
		"log removed": func(db string) (string, error) { return db, os.Remove(db + "-wal") },
	} {
		t.Run(name, func(t *testing.T) {
			s := harness.Start(t)
			savePolicy(s, "first")
			savePolicy(s, "second")
			db, err := mishap(s.DB)
			noError(t, err)
			for _, call := range [][3]string{{"PUT", "/policies/late", `{"from": "classic"}`}, {"POST", "/runs", "{}"}, {"GET", "/healthz"}} {
				status, reply := s.Do(call[0], call[1], call[2])
				if status != http.StatusServiceUnavailable || !strings.Contains(string(reply), "removed, moved or replaced") {
					t.Errorf("%s: %d %s", call[1], status, reply)
				}
			}
			s.Must(http.MethodGet, "/policies/second/weights", "")
			s.AwaitLog("refusing writes")
			s.Kill()
			if db != "" {
				wantText(t, newShell(t).output("policies", "--db", db), "first", "second")
			}
		})
	}
}

func TestASecondServerNeverGetsIn(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	path := func(name string) string { return filepath.Join(s.dir, name) }
	noError(t, os.Symlink("real.db", path("dangling.db")))
	server := harness.StartOn(t, path("dangling.db"))
	savePolicy(server, "first")
	savePolicy(server, "second")
	noError(t, os.Link(path("real.db"), path("hard.db")))
	noError(t, os.Remove(path("real.db-lock")))
	for _, name := range []string{"dangling.db", "real.db", "hard.db"} {
		wantText(t, s.exits(1, "serve", "--db", name).stderr, "another snakeq process")
		wantText(t, s.exits(1, "restore", "--db", name, "any.db").stderr, "another snakeq process")
	}
	wantText(t, s.exits(1, "backup", "--db", "hard.db", "copy.db").stderr, "another name")

	// Another program can read. Had the server lost SQLite's own lock, this one would delete the log as it closed.
	reader, err := sql.Open("sqlite", path("real.db"))
	noError(t, err)
	var policies int
	if err := reader.QueryRow("SELECT count(*) FROM policies").Scan(&policies); err != nil || policies != 2 {
		t.Errorf("another program sees %d policies: %v", policies, err)
	}
	noError(t, reader.Close())
	savePolicy(server, "third")
}

func TestBackUpWhileTrainingAndRestoreAfterACrash(t *testing.T) {
	t.Parallel()
	server := harness.Start(t)
	s := newShell(t, "SNAKEQ_DB="+server.DB)
	fields := smallPresets["rays"] + endlessRun
	id := server.CreateRun(fields)
	server.AwaitProgress(id)
	s.output("backup", "backup.db")
	wantText(t, s.exits(1, "backup", "backup.db").stderr, "--force")
	wantText(t, s.exits(1, "backup", "--force", server.DB+"-wal").stderr, "over itself")
	wantText(t, s.exits(2, "backup", "other.db", "--server", server.URL).stderr, "--db")
	savePolicy(server, "later")
	server.Kill()

	backup, err := os.ReadFile(filepath.Join(s.dir, "backup.db"))
	noError(t, err)
	noError(t, os.WriteFile(server.DB, backup, 0o600))
	wantText(t, s.exits(1, "serve").stderr, "left by another file", "snakeq restore")
	noError(t, os.WriteFile(filepath.Join(s.dir, "half.db"), backup[:len(backup)/2], 0o600))
	wantText(t, s.exits(1, "serve", "--db", "half.db").stderr, "damaged")
	wantText(t, s.exits(1, "restore", "half.db").stderr, "damaged")

	s.output("restore", "backup.db")
	s.exits(1, "eval", "later")
	server.RestartOnNewPort()
	server.AwaitProgress(id)
	server.Must(http.MethodPost, "/runs/"+id+"/stop", "")
	finishAndCompare(t, server, id, fields)
	wantSoundDatabase(t, server)
}

// Tests that are themselves run under nohup would pass its ignoring of hang-ups on. A signal that is handled is not passed on.
func init() {
	if signal.Ignored(syscall.SIGHUP) {
		signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
	}
}

func TestAHangUpEndsTheServerCleanly(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	savePolicy(s, "first")
	s.StopWith(syscall.SIGHUP)
	if _, err := os.Stat(s.DB + "-wal"); err == nil {
		t.Error("the database was not closed")
	}
}

func TestAHangUpIsIgnoredUnderNohup(t *testing.T) {
	t.Parallel()
	nohup, err := exec.LookPath("nohup")
	if err != nil {
		t.Skip(err)
	}
	s := newShell(t)
	s.wrapper = nohup
	_, result := s.during(func(_ string, process *os.Process) {
		noError(t, process.Signal(syscall.SIGHUP))
	}, "train", "--preset", "classic", "--max-games", "200", "--final-games", "0")
	if result.code != 0 {
		t.Errorf("got %+v", result)
	}
}

func TestAHangUpStopsTrainingOnlyWhereNothingElseCouldCarryItOn(t *testing.T) {
	t.Parallel()
	hangUp := func(_ string, process *os.Process) { noError(t, process.Signal(syscall.SIGHUP)) }
	for ends, s := range map[bool]shell{true: newShell(t), false: newShell(t, "SNAKEQ_SERVER="+harness.Start(t).URL)} {
		id, result := s.during(hangUp, trainEndlessly...)
		if status := outputAs[runs.Run](s, "runs", id).Status; result.code != 130 || status.Ended() != ends {
			t.Errorf("got %+v, and the run is %s", result, status)
		}
	}
}
