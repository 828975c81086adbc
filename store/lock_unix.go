//go:build unix

package store

import (
	"errors"
	"os"
	"runtime"

	"golang.org/x/sys/unix"
)

// lockedElsewhere tries to lock lockedByte. A file system without such locks is left to the lock on the name.
func lockedElsewhere(file *os.File, exclusive bool) bool {
	// F_OFD_SETLK ties the lock to this descriptor. A plain lock would go when SQLite unlocks the whole file,
	// and on macOS and NFS flock(2) would shut SQLite out.
	command := unix.F_SETLK
	switch runtime.GOOS {
	case "linux":
		command = 37
	case "darwin":
		command = 90
	}
	lock := unix.Flock_t{Type: unix.F_RDLCK, Start: lockedByte, Len: 1}
	if exclusive {
		lock.Type = unix.F_WRLCK
	}
	err := unix.FcntlFlock(file.Fd(), command, &lock)
	return errors.Is(err, unix.EAGAIN) || errors.Is(err, unix.EACCES)
}
