package store

import (
	"errors"
	"fmt"
	"os"
	"sync"

	sqlite3 "modernc.org/sqlite/lib"
)

var errMoved = errors.New("was removed, moved or replaced while snakeq had it open")

// health notices when the open files stop being the database that the next start will find.
// SQLite would go on writing to them.
type health struct {
	file     *lockedFile
	opened   map[string]os.FileInfo // by suffix
	stampEnd int64                  // where the stamp's page ends in the file

	mutex  sync.Mutex
	stamp  uint64 // the file's, when last seen
	damage error
}

var databaseSuffixes = []string{"", logSuffix, logIndexSuffix}

func (s *Store) newHealth() (h *health, err error) {
	h = &health{file: s.claim.lockedFile, opened: map[string]os.FileInfo{}}
	for _, suffix := range databaseSuffixes {
		if h.opened[suffix], err = os.Stat(s.path + suffix); err != nil {
			return nil, err
		}
	}
	err = s.writer.QueryRow("SELECT rootpage * page_size FROM sqlite_schema, pragma_page_size WHERE name = 'stamp'").Scan(&h.stampEnd)
	_, h.stamp = stampEnding(h.file, h.stampEnd)
	return h, err
}

func (h *health) check() error {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	// Copying an older file over this one keeps its identity, but takes its stamp back.
	_, stamp := stampEnding(h.file, h.stampEnd)
	if stamp < h.stamp && h.damage == nil {
		h.damage = fmt.Errorf("%s was overwritten while snakeq had it open; stop snakeq, then use `snakeq restore`", h.file.path)
	}
	if h.stamp = stamp; h.damage != nil {
		return h.damage
	}
	for _, suffix := range databaseSuffixes {
		if now, err := os.Stat(h.file.path + suffix); err != nil || !os.SameFile(now, h.opened[suffix]) {
			return fmt.Errorf("%s %w; move it back, or restart snakeq", h.file.path+suffix, errMoved)
		}
	}
	return nil
}

// observe remembers if SQLite met damage, which further writes could spread.
func (h *health) observe(err error) {
	if code := resultCode(err); code == sqlite3.SQLITE_CORRUPT || code == sqlite3.SQLITE_NOTADB {
		h.mutex.Lock()
		defer h.mutex.Unlock()
		h.damage = fmt.Errorf("%s is damaged (%w); stop snakeq, then use `snakeq restore`", h.file.path, err)
	}
}

// Check returns why writes are refused, or nil. It takes a few system calls.
func (s *Store) Check() error {
	err := s.health.check()
	if err == nil {
		return nil
	}
	if errors.Is(err, errMoved) {
		// File and log have parted, so what was acknowledged goes into the file, wherever that now is.
		s.foldLog("FULL")
	}
	return cannotWrite(err)
}
