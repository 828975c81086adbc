package e2e

import (
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"

	_ "modernc.org/sqlite"

	"github.com/snakeq/snakeq/e2e/harness"
)

// wantSoundDatabase stops the server and has SQLite check its file.
func wantSoundDatabase(t *testing.T, s *harness.Server) {
	t.Helper()
	s.Stop()
	db, err := sql.Open("sqlite", s.DB)
	noError(t, err)
	defer db.Close()
	var integrity string
	if err := db.QueryRow("PRAGMA integrity_check").Scan(&integrity); err != nil || integrity != "ok" {
		t.Errorf("integrity_check: %s %v", integrity, err)
	}
}

func TestServeRefusesAFileThatIsInUseOrNotItsOwn(t *testing.T) {
	t.Parallel()
	first := harness.Start(t)
	notes := filepath.Join(t.TempDir(), "notes.txt")
	noError(t, os.WriteFile(notes, []byte("not a database"), 0o600))
	for path, want := range map[string]string{first.DB: "another snakeq process", notes: "not a snakeq database"} {
		output, err := harness.Command(t, "serve", "--addr", "127.0.0.1:0", "--db", path).CombinedOutput()
		if err == nil || !strings.Contains(string(output), want) {
			t.Errorf("%s: got %v and %q, want %q", path, err, output, want)
		}
	}
	first.CreateRun(`"preset": "classic", "max_games": 1`)
}
