package store

import (
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"

	sqlite3 "modernc.org/sqlite/lib"

	"github.com/snakeq/snakeq/migrations"
)

// inspect returns the version of our schema that the file has, 0 for a new one, without writing to it.
// It reads the whole file for damage, unless the seal says that nothing has touched it since it was closed.
func (f *lockedFile) inspect(seal string) (version int, err error) {
	info, err := f.Stat()
	switch {
	case err != nil || info.Size() == 0:
		return 0, err
	case info.Size() == 1: // SQLite takes a file of one byte for an empty one
		return 0, ErrForeign
	}
	if continues, err := logContinues(f, f.path+logSuffix); err != nil {
		return 0, err
	} else if !continues {
		return 0, fmt.Errorf("%w, and would damage it\nIf you copied a backup to this name, delete %s. Next time, use `snakeq restore`",
			ErrStaleLog, f.path+logSuffix)
	}
	db, err := connectReadOnly(f.path)
	if err != nil {
		return 0, err
	}
	defer db.Close()
	if version, err = schemaVersion(db); err == nil && (seal == "" || seal != f.currentSeal()) {
		err = checkIntegrity(db)
	}
	if resultCode(err) == sqlite3.SQLITE_CORRUPT {
		err = damaged(err.Error())
	}
	return version, err
}

// currentSeal changes whenever the file does. It is "" while part of the database is in the log.
func (f *lockedFile) currentSeal() string {
	info, err := f.Stat()
	if err != nil || fileSize(f.path+logSuffix) > 0 {
		return ""
	}
	return fmt.Sprintln(info.Size(), info.ModTime().UnixNano())
}

// fileSize is 0 if there is no such file.
func fileSize(path string) int64 {
	if info, err := os.Stat(path); err == nil {
		return info.Size()
	}
	return 0
}

func connectReadOnly(path string) (*sql.DB, error) {
	// Reading a file as immutable creates nothing beside it, but would miss what is in its log.
	parameters := url.Values{"mode": {"ro"}, "_pragma": {busyTimeout}}
	if _, err := os.Stat(path + logSuffix); errors.Is(err, os.ErrNotExist) {
		parameters.Set("immutable", "1")
	}
	return connect(path, parameters, 1)
}

func schemaVersion(db *sql.DB) (version int, err error) {
	scripts, err := migrations.Scripts()
	if err != nil {
		return 0, err
	}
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
	case version > len(scripts):
		return 0, fmt.Errorf("%w (its format is %d, and this version reads up to %d)", ErrNewer, version, len(scripts))
	}
	return version, nil
}

func checkIntegrity(db *sql.DB) error {
	var finding string
	if err := db.QueryRow("PRAGMA integrity_check(1)").Scan(&finding); err != nil || finding == "ok" {
		return err
	}
	return damaged(finding[strings.LastIndexByte(finding, '\n')+1:]) // a heading may come first
}

func damaged(finding string) error { return fmt.Errorf("%w (%s)", ErrDamaged, finding) }
