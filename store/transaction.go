package store

import (
	"context"
	"database/sql"
	"errors"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/snakeq/snakeq/engine/fault"
)

// maxLogBytes is twice the size at which SQLite folds the write-ahead log into the file by itself.
const maxLogBytes = 8 << 20

// write runs change in one transaction. Once it has begun it ignores ctx, so that a caller who hangs up
// cannot leave the engine unsure of what was stored.
func (s *Store) write(ctx context.Context, change func(*sql.Tx) error) error {
	// A large change reaches the log before its commit.
	if err := s.Check(); err != nil {
		return err
	}
	err := transact(context.WithoutCancel(ctx), s.writer, func(tx *sql.Tx) error {
		if err := change(tx); err != nil {
			return err
		}
		if err := s.health.check(); err != nil {
			return cannotWrite(err)
		}
		return advanceStamp(tx)
	})
	s.health.observe(err)
	if mayPass(err) {
		// Folding the log lets SQLite write over it, which leaves room to record what happened.
		s.foldLog("PASSIVE")
		return cannotWrite(err)
	}
	// SQLite never shrinks the log, and cannot start it afresh while readers overlap.
	// The first commit is folded at once, so that no copy from before this start passes for the log's file.
	if err == nil && (!s.written.Swap(true) || fileSize(s.path+logSuffix) > maxLogBytes) {
		s.foldLog("TRUNCATE")
	}
	return err
}

func cannotWrite(cause error) error {
	return fault.Errorf(fault.Unavailable, "cannot write to the database: %v", cause)
}

// foldLog waits only briefly for readers, as one may be a backup. A failure loses nothing.
func (s *Store) foldLog(mode string) {
	_, _ = s.writer.Exec("PRAGMA busy_timeout(100); PRAGMA wal_checkpoint(" + mode + ")")
	_, _ = s.writer.Exec("PRAGMA " + busyTimeout)
}

// read runs queries against one consistent state of the database. All are short, so ctx only ends the
// wait for a connection.
func (s *Store) read(ctx context.Context, queries func(*sql.Tx) error) error {
	err := transact(ctx, s.readers, queries)
	s.health.observe(err)
	if mayPass(err) {
		return fault.Errorf(fault.Unavailable, "cannot read the database: %v", err)
	}
	return err
}

// mayPass reports a failure of the disk or the system, after which the same work can succeed.
func mayPass(err error) bool {
	switch resultCode(err) {
	case sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_BUSY, sqlite3.SQLITE_NOMEM:
		return true
	}
	return false
}

func transact(ctx context.Context, db *sql.DB, body func(*sql.Tx) error) error {
	conn, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	tx, err := conn.BeginTx(context.Background(), nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	if err := body(tx); err != nil {
		return err
	}
	return tx.Commit()
}

// eachRow calls scan for each row of a query.
func eachRow(tx *sql.Tx, scan func(*sql.Rows) error, query string, args ...any) error {
	rows, err := tx.Query(query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// deleteOne runs a DELETE of the row with the given key.
func (s *Store) deleteOne(ctx context.Context, what, query, key string) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		return orNotFound(tx.QueryRow(query+" RETURNING 1", key).Scan(new(int)), what, key)
	})
}

func orNotFound(err error, what, key string) error {
	if errors.Is(err, sql.ErrNoRows) {
		return fault.Errorf(fault.NotFound, "there is no %s %.80q", what, key)
	}
	return err
}

// resultCode is SQLite's primary result code for err, or 0 if err is not SQLite's.
func resultCode(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code() & 0xff
	}
	return 0
}
