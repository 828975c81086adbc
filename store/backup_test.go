package store

import (
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"testing"
)

// notebook is an open database with a table of the test's own, and a commit for each note.
func notebook(t *testing.T, notes ...string) *Store {
	return notebookAt(filepath.Join(t.TempDir(), "test.db"), notes...)
}

func notebookAt(path string, notes ...string) *Store {
	s := must(Open(path))
	must(s.writer.Exec("CREATE TABLE notes (note TEXT)"))
	for _, note := range notes {
		check(remember(s, note))
	}
	return s
}

func remember(s *Store, note string) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		_, err := tx.Exec("INSERT INTO notes VALUES (?)", note)
		return err
	})
}

func notes(s *Store) (all string) {
	check(s.read(ctx, func(tx *sql.Tx) error { return tx.QueryRow("SELECT group_concat(note, ' ') FROM notes").Scan(&all) }))
	return all
}

func notesAt(path string) string {
	s := must(Open(path))
	defer s.Close()
	return notes(s)
}

// copyOf copies a file, and those with these suffixes beside it, to a new folder.
func copyOf(t *testing.T, path string, suffixes ...string) string {
	copied := filepath.Join(t.TempDir(), "copy.db")
	for _, suffix := range append(suffixes, "") {
		check(os.WriteFile(copied+suffix, must(os.ReadFile(path+suffix)), 0o600))
	}
	return copied
}

func TestRestoreKeepsWhatItReplaces(t *testing.T) {
	s := notebook(t, "first", "second")
	defer s.Close()
	backup := filepath.Join(t.TempDir(), "backup.db")
	check(Backup(ctx, copyOf(t, s.path, logSuffix), backup))
	equal(t, "files beside the backup", must(filepath.Glob(backup+"*")), []string{backup})
	check(remember(s, "third"))

	crashed := copyOf(t, s.path, logSuffix)
	replaced := must(Restore(ctx, backup, crashed))
	equal(t, "restored notes", notesAt(crashed), "first second")
	again := must(Restore(ctx, backup, crashed))
	equal(t, "notes replaced first", notesAt(replaced), "first second third")
	equal(t, "notes replaced next", notesAt(again), "first second")
	equal(t, "what a new database replaces", must(Restore(ctx, backup, backup+".new")), "")
}

func TestAFailedCopyChangesNothing(t *testing.T) {
	s := notebook(t, "first")
	check(s.Close())
	sound := must(os.ReadFile(s.path))
	for name, c := range map[string]struct {
		content []byte
		want    error
	}{
		"empty":     {nil, ErrForeign},
		"text":      {[]byte("game,score\n"), ErrForeign},
		"cut short": {sound[:len(sound)-8192], ErrDamaged},
	} {
		bad := filepath.Join(t.TempDir(), "bad.db")
		check(os.WriteFile(bad, c.content, 0o600))
		if _, err := Restore(ctx, bad, s.path); !errors.Is(err, c.want) {
			t.Errorf("restoring %s: got %v", name, err)
		}
		if err := Backup(ctx, bad, s.path+".new"); !errors.Is(err, c.want) {
			t.Errorf("backing up %s: got %v", name, err)
		}
	}
	if Backup(ctx, s.path, s.path) == nil {
		t.Error("a database was backed up over itself")
	}
	equal(t, "files", must(filepath.Glob(s.path+"*")), []string{s.path})
	equal(t, "notes", notesAt(s.path), "first")
}
