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
	"sync/atomic"

	"github.com/snakeq/snakeq/migrations"
)

// The reasons for which Open refuses a file, and leaves it as it was.
var (
	ErrInUse    = errors.New("another snakeq process is using it")
	ErrNewer    = errors.New("it was written by a newer version of snakeq")
	ErrForeign  = errors.New("it is not a snakeq database")
	ErrDamaged  = errors.New("it is damaged")
	ErrStaleLog = errors.New("the log beside it was left by another file")
)

const (
	applicationID = 0x534e4b51 // "SNKQ"
	maxReaders    = 8
	busyTimeout   = "busy_timeout(5000)"

	logSuffix      = "-wal"
	logIndexSuffix = "-shm"
)

// Store is an open database. It is safe for concurrent use.
type Store struct {
	path    string
	claim   *claim
	health  *health
	writer  *sql.DB // one connection, so writers wait in Go and never see "database is locked"
	readers *sql.DB
	written atomic.Bool
	closed  atomic.Bool
}

// Open opens the database at path for this process alone, and creates or migrates it as needed.
func Open(path string) (*Store, error) {
	s, err := open(path)
	if errors.Is(err, ErrDamaged) {
		err = fmt.Errorf("%w\nPut a backup in its place with `snakeq restore`", err)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open %s: %w", path, err)
	}
	return s, nil
}

func open(path string) (*Store, error) {
	claim, err := claimDatabase(path)
	if err != nil {
		return nil, err
	}
	s := &Store{path: claim.path, claim: claim}
	if err := s.start(); err != nil {
		_ = closeAll(s.readers, s.writer)
		claim.abandon()
		return nil, err
	}
	return s, nil
}

func (s *Store) start() error {
	version, err := s.claim.inspect(s.claim.seal)
	if err != nil {
		return err
	}
	// SQLite would delete a log that has no file, though it may hold the last commits of one that was moved.
	if log := s.path + logSuffix; fileSize(s.path) == 0 && fileSize(log) > 0 {
		if err := os.Rename(log, unusedName(log+".orphaned")); err != nil {
			return err
		}
	}
	s.writer, err = connect(s.path, url.Values{"mode": {"rw"}, "_txlock": {"immediate"}, "_journal_mode": {"WAL"}, "_pragma": {
		busyTimeout, "page_size(8192)", "wal_autocheckpoint(512)", "foreign_keys(1)",
		"synchronous(FULL)", "fullfsync(1)", // on macOS a plain fsync leaves the data in the drive's cache
	}}, 1)
	if err != nil {
		return err
	}
	if err := s.migrate(version); err != nil {
		return err
	}
	if s.readers, err = connect(s.path, url.Values{"mode": {"ro"}, "_pragma": {busyTimeout}}, maxReaders); err != nil {
		return err
	}
	if err := openConnections(s.readers, maxReaders); err != nil {
		return err
	}
	s.health, err = s.newHealth()
	return err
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

// openConnections fills a pool now, because later the file's name may lead elsewhere.
func openConnections(db *sql.DB, count int) error {
	for range count {
		conn, err := db.Conn(context.Background())
		if err != nil {
			return err
		}
		defer conn.Close()
		// The first read opens the log.
		if _, err := conn.ExecContext(context.Background(), "PRAGMA user_version"); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) migrate(version int) error {
	scripts, err := migrations.Scripts()
	if err != nil {
		return err
	}
	if version == len(scripts) {
		return s.writer.Ping()
	}
	defer s.foldLog("TRUNCATE")
	return transact(context.Background(), s.writer, func(tx *sql.Tx) error {
		header := fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, len(scripts))
		if _, err := tx.Exec(strings.Join(scripts[version:], "\n") + header); err != nil {
			return err
		}
		return advanceStamp(tx)
	})
}

// Close folds the log into the file and releases it.
func (s *Store) Close() error {
	if s.closed.Swap(true) {
		return nil
	}
	if s.Check() != nil {
		// The last connection to close folds and deletes the log, unless it can only read.
		// That spares a file or a log that has taken the place of ours.
		return errors.Join(closeAll(s.writer, s.readers), s.claim.release(""))
	}
	err := closeAll(s.readers, s.writer)
	return errors.Join(err, s.claim.release(s.claim.currentSeal()))
}

func closeAll(pools ...*sql.DB) (err error) {
	for _, db := range pools {
		if db != nil {
			err = errors.Join(err, db.Close())
		}
	}
	return err
}
