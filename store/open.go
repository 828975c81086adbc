// Package store keeps the engine's runs, scores, checkpoints, policies and sweeps in one SQLite file.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/snakeq/snakeq/migrations"
)

// The reasons for which Open refuses a file, and leaves it as it was.
var (
	ErrInUse   = errors.New("another snakeq process is using it")
	ErrNewer   = errors.New("it was written by a newer version of snakeq")
	ErrForeign = errors.New("it is not a snakeq database")
)

const (
	applicationID = 0x534e4b51 // "SNKQ"
	maxReaders    = 8
	busyTimeout   = "busy_timeout(5000)"
)

// Store is an open database. It is safe for concurrent use.
type Store struct {
	path    string
	lock    *flock.Flock
	writer  *sql.DB // one connection, so writers wait in Go and never see "database is locked"
	readers *sql.DB
}

// Open opens the database at path for this process alone, and creates or migrates it as needed.
func Open(path string) (*Store, error) {
	s := new(Store)
	if err := s.open(path); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot open %s: %w", path, err), s.Close())
	}
	return s, nil
}

func (s *Store) open(path string) (err error) {
	if s.path, err = realPath(path); err != nil {
		return err
	}
	scripts, err := migrations.Scripts()
	if err != nil {
		return err
	}
	// The system drops this lock when the process dies, however it does.
	s.lock = flock.New(s.path+"-lock", flock.SetPermissions(0o644))
	if locked, err := s.lock.TryLock(); err != nil {
		return err
	} else if !locked {
		return ErrInUse
	}
	version, err := identify(s.path, len(scripts))
	if err != nil {
		_ = s.lock.Unlock()
		_ = os.Remove(s.lock.Path())
		return err
	}

	s.writer, err = connect(s.path, url.Values{"_txlock": {"immediate"}, "_journal_mode": {"WAL"}, "_pragma": {
		busyTimeout, "page_size(8192)", "wal_autocheckpoint(512)", "synchronous(FULL)", "foreign_keys(1)",
	}}, 1)
	if err != nil {
		return err
	}
	if s.readers, err = connect(s.path, url.Values{"_pragma": {busyTimeout, "query_only(1)"}}, maxReaders); err != nil {
		return err
	}
	return s.migrate(scripts, version)
}

// realPath gives every way to name one file the same lock.
func realPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return "", err
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return path, nil
}

func connect(path string, parameters url.Values, connections int) (*sql.DB, error) {
	// The extra slash is for a Windows drive letter.
	location := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: parameters.Encode()}
	db, err := sql.Open("sqlite", location.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db, nil
}

// identify returns the version of our schema that a file has, 0 for a new one, without writing to it.
func identify(path string, newest int) (version int, err error) {
	file, err := os.Stat(path)
	switch {
	case errors.Is(err, os.ErrNotExist):
		return 0, nil
	case err != nil:
		return 0, err
	case !file.Mode().IsRegular() || file.Size() == 1: // SQLite takes a file of one byte for an empty one
		return 0, ErrForeign
	}
	// Reading a file as immutable creates nothing beside it, but would miss what a crash left in its log.
	parameters := url.Values{"mode": {"ro"}}
	if _, err := os.Stat(path + "-wal"); err != nil {
		parameters.Set("immutable", "1")
	}
	db, err := connect(path, parameters, 1)
	if err != nil {
		return 0, err
	}
	defer db.Close()
	var application, objects int
	err = db.QueryRow(`SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`).Scan(&application, &version, &objects)
	switch {
	case resultCode(err) == sqlite3.SQLITE_NOTADB:
		return 0, ErrForeign
	case err != nil:
		return 0, err
	case application == 0 && version == 0 && objects == 0:
		return 0, nil
	case application != applicationID || version < 1:
		return 0, ErrForeign
	case version > newest:
		return 0, fmt.Errorf("%w (its format is %d, and this version reads up to %d)", ErrNewer, version, newest)
	}
	return version, nil
}

func (s *Store) migrate(scripts []string, version int) error {
	if version == len(scripts) {
		return s.writer.Ping()
	}
	return s.write(context.Background(), func(tx *sql.Tx) error {
		stamp := fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, len(scripts))
		_, err := tx.Exec(strings.Join(scripts[version:], "\n") + stamp)
		return err
	})
}

// Close folds the log into the file and releases it.
func (s *Store) Close() (err error) {
	for _, db := range []*sql.DB{s.readers, s.writer} {
		if db != nil {
			err = errors.Join(err, db.Close())
		}
	}
	if s.lock != nil {
		err = errors.Join(err, s.lock.Unlock())
	}
	return err
}
