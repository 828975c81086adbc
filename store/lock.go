package store

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// lockedByte lies beyond any data and beyond the bytes that SQLite locks, so other programs can still read the file.
const lockedByte = 1 << 62

// lockedFile is a database file that no server can start on, under any of its names.
// The system drops its lock when the process dies, however it does.
//
// Closing any descriptor of a file drops all of a process's POSIX locks on it, SQLite's among them.
// So it must outlive every connection, and nothing else in the process may open the file.
type lockedFile struct {
	*os.File
	path string // absolute, with links resolved: SQLite names the log after it
}

// lockFile opens path with the flags of os.OpenFile. Those who only read share the lock.
func lockFile(path string, flags int) (*lockedFile, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, ErrForeign
	}
	file, err := os.OpenFile(path, flags, 0o644)
	if err != nil {
		return nil, errors.Unwrap(err) // the caller names the path
	}
	if path, err = realPath(path); err == nil && lockedElsewhere(file, flags != os.O_RDONLY) {
		err = ErrInUse
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &lockedFile{file, path}, nil
}

func realPath(path string) (string, error) {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", err
	}
	return filepath.Abs(path)
}

// claim is the sole right to change a database. It locks both the file, which may have other names,
// and the name, which may be given to another file while the log beside it is still in use.
type claim struct {
	*lockedFile
	name *flock.Flock
	seal string // what the last holder left in the name's lock file
}

// claimDatabase creates an empty file if there is none.
func claimDatabase(path string) (*claim, error) {
	file, err := lockFile(path, os.O_RDWR|os.O_CREATE)
	if err != nil {
		return nil, err
	}
	c := &claim{lockedFile: file, name: flock.New(file.path+"-lock", flock.SetPermissions(0o644))}
	seal, _ := os.ReadFile(c.name.Path()) // without one, the file is checked
	c.seal = string(seal)
	locked, err := c.name.TryLock()
	if err == nil && !locked {
		err = ErrInUse
	}
	if err != nil {
		return nil, errors.Join(err, c.closeRemovingEmpty())
	}
	return c, nil
}

// release leaves a seal for the next holder.
func (c *claim) release(seal string) error {
	// Windows lets nobody write to a locked file.
	err := c.name.Unlock()
	if seal != c.seal {
		_ = os.WriteFile(c.name.Path(), []byte(seal), 0o644) // a lost seal costs only a check
	}
	return errors.Join(err, c.Close())
}

// abandon releases a file that is not going to be served, and leaves nothing beside it.
func (c *claim) abandon() {
	_ = c.name.Unlock()
	_ = os.Remove(c.name.Path())
	_ = c.closeRemovingEmpty()
}

func (c *claim) closeRemovingEmpty() error {
	info, err := c.Stat()
	if err == nil && info.Size() == 0 {
		defer os.Remove(c.path)
	}
	return c.Close()
}
