package store

import (
	"database/sql"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// A misspelt pragma is ignored without a word.
func TestPragmasTakeEffect(t *testing.T) {
	s := newStore(t)
	for db, pragmas := range map[*sql.DB]map[string]string{
		s.writer: {
			"journal_mode": "wal", "synchronous": "2", "foreign_keys": "1", "busy_timeout": "5000", "page_size": "8192", "wal_autocheckpoint": "512",
			"fullfsync": "1",
		},
		s.readers: {"busy_timeout": "5000"},
	} {
		for pragma, want := range pragmas {
			var got string
			check(db.QueryRow("PRAGMA " + pragma).Scan(&got))
			equal(t, pragma, got, want)
		}
	}
}

func TestAnyFileNameWorks(t *testing.T) {
	name := "my runs #1 100% é.db"
	if runtime.GOOS != "windows" {
		name += "?mode=ro"
	}
	path := filepath.Join(t.TempDir(), name)
	check(os.WriteFile(path, nil, 0o600))
	s := must(Open(path))
	addRun(s, "a")
	check(s.Close())
	if must(os.Stat(path)).Size() == 0 {
		t.Error("the run went to another file")
	}
	s = must(Open(path))
	defer s.Close()
	must(s.Run(ctx, "a"))
}

func TestASecondOpenIsRefusedUnderAnyName(t *testing.T) {
	s := newStore(t)
	paths := []string{s.path}
	if link := filepath.Join(t.TempDir(), "link.db"); os.Symlink(s.path, link) == nil {
		paths = append(paths, link)
	}
	if link := filepath.Join(t.TempDir(), "hard.db"); os.Link(s.path, link) == nil {
		paths = append(paths, link)
	}
	for _, path := range paths {
		if _, err := Open(path); !errors.Is(err, ErrInUse) {
			t.Errorf("%s: got %v", path, err)
		}
	}
	addRun(s, "still works")
}

func TestOtherFilesAreRefusedUntouched(t *testing.T) {
	plain := func(content string) func(string) {
		return func(path string) { check(os.WriteFile(path, []byte(content), 0o600)) }
	}
	database := func(script string) func(string) {
		return func(path string) {
			db := must(connect(path, nil, 1))
			must(db.Exec(script))
			check(db.Close())
		}
	}
	newer := func(crashed bool) func(string) {
		return func(path string) {
			s := newStore(t)
			must(s.writer.Exec("PRAGMA wal_checkpoint(TRUNCATE); PRAGMA user_version = 9999"))
			if crashed { // only the log says that it is newer
				check(os.WriteFile(path+"-wal", must(os.ReadFile(s.path+"-wal")), 0o600))
			} else {
				check(s.Close())
			}
			check(os.WriteFile(path, must(os.ReadFile(s.path)), 0o600))
		}
	}
	for name, c := range map[string]struct {
		create func(path string)
		want   error
	}{
		"text":             {plain("game,score\n1,0\n"), ErrForeign},
		"one byte":         {plain("\n"), ErrForeign},
		"database":         {database("CREATE TABLE runs (id)"), ErrForeign},
		"database in WAL":  {database("PRAGMA journal_mode = WAL; CREATE TABLE t (id); PRAGMA user_version = 1"), ErrForeign},
		"newer":            {newer(false), ErrNewer},
		"newer in its log": {newer(true), ErrNewer},
	} {
		dir := t.TempDir()
		files := func() map[string]string {
			contents := map[string]string{}
			for _, entry := range must(os.ReadDir(dir)) {
				contents[entry.Name()] = string(must(os.ReadFile(filepath.Join(dir, entry.Name()))))
			}
			if _, hasLog := contents["file-wal"]; hasLog {
				delete(contents, "file-shm") // an index that any reader of the log builds
			}
			return contents
		}
		c.create(filepath.Join(dir, "file"))
		before := files()
		if _, err := Open(filepath.Join(dir, "file")); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
		if !maps.Equal(files(), before) {
			t.Errorf("%s: the folder changed", name)
		}
	}
}
