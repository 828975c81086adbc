package store

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

// lockedElsewhere tries to lock lockedByte. A file system without such locks is left to the lock on the name.
func lockedElsewhere(file *os.File, exclusive bool) bool {
	flags := uint32(windows.LOCKFILE_FAIL_IMMEDIATELY)
	if exclusive {
		flags |= windows.LOCKFILE_EXCLUSIVE_LOCK
	}
	err := windows.LockFileEx(windows.Handle(file.Fd()), flags, 0, 1, 0, &windows.Overlapped{OffsetHigh: lockedByte >> 32})
	return errors.Is(err, windows.ERROR_LOCK_VIOLATION)
}
