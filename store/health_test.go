//go:build unix

package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/snakeq/snakeq/engine/fault"
)

func wantRefusal(t *testing.T, s *Store) {
	t.Helper()
	for what, err := range map[string]error{"Check": s.Check(), "a write": remember(s, "refused")} {
		if fault.KindOf(err) != fault.Unavailable {
			t.Errorf("%s gave %v", what, err)
		}
	}
}

func TestWritesAreRefusedOnceAFileHasGoneAndEarlierOnesAreKept(t *testing.T) {
	for _, suffix := range databaseSuffixes {
		t.Run("file"+suffix, func(t *testing.T) {
			s := notebook(t, "first", "second")
			kept := s.path
			if suffix == "" {
				kept = filepath.Join(t.TempDir(), "moved.db")
				check(os.Rename(s.path, kept))
			} else {
				check(os.Remove(s.path + suffix))
			}
			wantRefusal(t, s)
			equal(t, "notes while it is gone", notes(s), "first second")
			// The file alone, as kill -9 would leave it.
			equal(t, "notes in the file", notesAt(copyOf(t, kept)), "first second")
			check(s.Close())
			equal(t, "notes after closing", notesAt(kept), "first second")
		})
	}
}

func TestWritesGoOnWhenTheFileIsMovedBack(t *testing.T) {
	s := notebook(t, "first", "second")
	check(os.Rename(s.path, s.path+".away"))
	wantRefusal(t, s)
	if _, err := Open(s.path); !errors.Is(err, ErrInUse) {
		t.Errorf("a new file could take over the log: %v", err)
	}
	check(os.Rename(s.path+".away", s.path))
	check(remember(s, "third"))
	check(s.Close())
	equal(t, "notes", notesAt(s.path), "first second third")
}

func TestClosingSparesTheDatabaseThatTookOurName(t *testing.T) {
	old := notebook(t, "first", "second")
	for _, name := range must(filepath.Glob(old.path + "*")) {
		check(os.Remove(name))
	}
	successor := notebookAt(old.path, "third", "fourth")
	check(old.Close())
	check(remember(successor, "fifth"))
	equal(t, "notes", notesAt(copyOf(t, successor.path, logSuffix)), "third fourth fifth")
	check(successor.Close())
}

func TestAFileThatIsOverwrittenWhileOpenIsLeftAlone(t *testing.T) {
	s := notebook(t, "first")
	older := must(os.ReadFile(s.path))
	check(remember(s, "second"))
	s.foldLog("TRUNCATE")
	check(remember(s, "third"))
	check(os.WriteFile(s.path, older, 0o600))
	wantRefusal(t, s)
	check(s.Close())
	if _, err := Open(s.path); !errors.Is(err, ErrStaleLog) {
		t.Errorf("got %v", err)
	}
	check(os.Remove(s.path + logSuffix))
	equal(t, "notes", notesAt(s.path), "first")
}

func TestALogWithoutItsFileIsSetAside(t *testing.T) {
	s := notebook(t, "first", "second")
	defer s.Close()
	crashed, moved := copyOf(t, s.path, logSuffix), filepath.Join(t.TempDir(), "moved.db")
	check(os.Rename(crashed, moved))
	check(must(Open(crashed)).Close())
	check(os.Rename(must(filepath.Glob(crashed + "-wal.orphaned-*"))[0], moved+logSuffix))
	equal(t, "notes", notesAt(moved), "first second")
}

// The log starts afresh many times here, and each state of it is tried with each earlier state of the file.
func TestALogOpensWithItsOwnFileAndNoOlderOne(t *testing.T) {
	s := notebook(t, "0")
	defer s.Close()
	var older [][]byte
	for i := range 9 {
		if i%3 == 2 {
			older = append(older, must(os.ReadFile(s.path)))
			s.foldLog("PASSIVE")
		}
		check(remember(s, fmt.Sprint(i)))
		equal(t, "notes after a crash", notesAt(copyOf(t, s.path, logSuffix)), notes(s))
		for _, file := range older {
			path := copyOf(t, s.path, logSuffix)
			check(os.WriteFile(path, file, 0o600))
			if _, err := Open(path); !errors.Is(err, ErrStaleLog) {
				t.Errorf("after %d commits: got %v", i, err)
			}
		}
	}
	s.foldLog("PASSIVE")
	equal(t, "notes after a crash that followed a fold", notesAt(copyOf(t, s.path, logSuffix)), notes(s))
}

func TestDamageIsFoundAtTheStartOrAtFirstSight(t *testing.T) {
	s := notebook(t, "first")
	var pageEnd int
	check(s.writer.QueryRow("SELECT rootpage * page_size FROM sqlite_schema, pragma_page_size WHERE name = 'notes'").Scan(&pageEnd))
	check(s.Close())
	sound, closedAt := must(os.ReadFile(s.path)), must(os.Stat(s.path)).ModTime()
	torn := append([]byte{}, sound...)
	clear(torn[pageEnd-8192 : pageEnd])

	for name, content := range map[string][]byte{"torn": torn, "cut short": sound[:len(sound)/2]} {
		path := filepath.Join(t.TempDir(), "copy.db")
		check(os.WriteFile(path, content, 0o600))
		if _, err := Open(path); !errors.Is(err, ErrDamaged) {
			t.Errorf("%s: got %v", name, err)
		}
	}

	// A file that looks untouched since a clean exit is not read through, so this one opens.
	check(os.WriteFile(s.path, torn, 0o600))
	check(os.Chtimes(s.path, closedAt, closedAt))
	s = must(Open(s.path))
	if remember(s, "second") == nil {
		t.Error("wrote to a damaged table")
	}
	wantRefusal(t, s)
	check(s.Close())
	if _, err := Open(s.path); !errors.Is(err, ErrDamaged) {
		t.Errorf("the next start gave %v", err)
	}
}
