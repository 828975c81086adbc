package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// Backup writes the database to one compact file, also while another process serves it. It replaces
// what is at the destination only once the copy is whole, and never changes the database.
func Backup(ctx context.Context, database, destination string) error {
	_, err := transfer(ctx, database, destination, false)
	return err
}

// Restore makes a copy of a backup the database. It keeps the database that was there, if there was one,
// under the name that it returns.
func Restore(ctx context.Context, backup, database string) (replaced string, err error) {
	return transfer(ctx, backup, database, true)
}

func transfer(ctx context.Context, from, to string, keepReplaced bool) (replaced string, err error) {
	if belongsTo(to, from) {
		return "", fmt.Errorf("cannot copy %s over itself", from)
	}
	target, err := claimDatabase(to)
	if err != nil {
		return "", fmt.Errorf("cannot write %s: %w", to, err)
	}
	defer target.abandon()
	draft, err := os.CreateTemp(filepath.Dir(target.path), filepath.Base(target.path)+".*.partial")
	if err != nil {
		return "", err
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(copyDatabase(ctx, from, draft), draft.Close()); err != nil {
		return "", fmt.Errorf("cannot copy %s: %w", from, err)
	}

	// Windows cannot rename an open file. The name stays locked.
	if err := target.Close(); err != nil {
		return "", err
	}
	if keepReplaced && fileSize(target.path)+fileSize(target.path+logSuffix) > 0 {
		replaced = unusedName(target.path + ".replaced")
	}
	if err := vacate(target.path, replaced); err != nil {
		return replaced, err
	}
	if err := os.Rename(draft.Name(), target.path); err != nil {
		return replaced, err
	}
	syncFolder(filepath.Dir(target.path))
	return replaced, nil
}

// belongsTo reports whether path is the database or one of the files that go with it.
func belongsTo(path, database string) bool {
	info, err := os.Stat(path)
	if err != nil {
		return false
	}
	database, _ = realPath(database)
	for _, suffix := range databaseSuffixes {
		if part, err := os.Stat(database + suffix); err == nil && os.SameFile(info, part) {
			return true
		}
	}
	return false
}

// copyDatabase fills an empty file with one consistent state of a sound database.
func copyDatabase(ctx context.Context, path string, draft *os.File) error {
	source, err := lockFile(path, os.O_RDONLY)
	switch {
	case err == nil:
		defer source.Close()
		if _, err := source.inspect(""); err != nil {
			return err
		}
		path = source.path
	case errors.Is(err, ErrInUse):
		if path, err = realPath(path); err != nil {
			return err
		}
		// Through a hard link, or after a move, the server's latest commits are out of sight.
		if _, err := os.Stat(path + logSuffix); err != nil {
			return fmt.Errorf("%w under another name", ErrInUse)
		}
	default:
		return err
	}

	db, err := connectReadOnly(path)
	if err != nil {
		return err
	}
	defer db.Close()
	if version, err := schemaVersion(db); err != nil {
		return err
	} else if version == 0 {
		return ErrForeign
	}
	if _, err := db.ExecContext(ctx, "VACUUM INTO ?", draft.Name()); err != nil {
		return err
	}
	if info, err := os.Stat(path); err == nil {
		_ = draft.Chmod(info.Mode().Perm() | 0o600) // not every file system has modes
	}
	return draft.Sync()
}

// vacate makes way for another database: the old one goes to keptAs with its log, or, without keptAs, loses its log.
func vacate(path, keptAs string) error {
	for _, suffix := range databaseSuffixes {
		var err error
		if keptAs != "" {
			err = os.Rename(path+suffix, keptAs+suffix)
		} else if suffix != "" {
			err = os.Remove(path + suffix)
		}
		if err != nil && !errors.Is(err, os.ErrNotExist) {
			return err
		}
	}
	return nil
}

// unusedName adds the time to a file's name.
func unusedName(stem string) string {
	name := stem + time.Now().Format("-20060102-150405")
	for ; ; name += "_" {
		if _, err := os.Lstat(name); err != nil {
			return name
		}
	}
}

// syncFolder makes a rename outlast a power cut, on the systems that can sync a folder.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}
