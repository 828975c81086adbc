package store

import (
	"bytes"
	"database/sql"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"slices"
)

// SQLite applies a write-ahead log to whatever file has the matching name, and so wrecks a backup that was
// copied in beside one. Every commit therefore raises a stamp by a random amount: a log belongs to a file only
// if it holds the file's stamp. SQL sees only the two together, so the stamps are read from their bytes, which
// https://sqlite.org/fileformat2.html describes.

const (
	stampLabel = "snakeq commit stamp"
	stampBytes = len(stampLabel) + 16
	firstStamp = 1 << 62 // large enough that SQLite always stores eight bytes

	logHeaderBytes   = 32
	frameHeaderBytes = 24
)

func advanceStamp(tx *sql.Tx) error {
	_, err := tx.Exec("UPDATE stamp SET previous = current, current = current + 1 + (random() & 0xfffff)")
	return err
}

// stampEnding reads the stamp in the page that ends at that offset, where a table's only row lies.
// Both numbers are 0 if there is none.
func stampEnding(file io.ReaderAt, end int64) (previous, current uint64) {
	row := make([]byte, stampBytes)
	if _, err := file.ReadAt(row, end-int64(stampBytes)); err != nil {
		return 0, 0
	}
	numbers, found := bytes.CutPrefix(row, []byte(stampLabel))
	if !found {
		return 0, 0
	}
	return binary.BigEndian.Uint64(numbers), binary.BigEndian.Uint64(numbers[8:])
}

// logContinues reports whether the log at that path, if there is one, can belong to the database file.
func logContinues(file io.ReaderAt, logPath string) (bool, error) {
	log, err := os.Open(logPath)
	if errors.Is(err, os.ErrNotExist) {
		return true, nil
	} else if err != nil {
		return false, err
	}
	defer log.Close()
	stamps, pageEnd, hasFrames := stampsInLog(log)
	if !hasFrames {
		return true, nil
	}
	// A file that is not in WAL mode, as no fresh backup is, has never had a log.
	const modeOffset, walMode = 18, 2
	mode := make([]byte, 1)
	if _, err := file.ReadAt(mode, modeOffset); err != nil || mode[0] != walMode {
		return false, nil //nolint:nilerr // nor has one that is too short to say
	}
	_, current := stampEnding(file, pageEnd)
	// A log from before there were stamps has none, and one that adds their table starts from a file without.
	return len(stamps) == 0 || slices.Contains(stamps, max(current, firstStamp)), nil
}

// stampsInLog also says where their page ends in the database file.
func stampsInLog(log io.ReaderAt) (stamps []uint64, pageEnd int64, hasFrames bool) {
	header, frame := make([]byte, logHeaderBytes), make([]byte, frameHeaderBytes)
	if _, err := log.ReadAt(header, 0); err != nil {
		return nil, 0, false
	}
	pageSize, salt := int64(binary.BigEndian.Uint32(header[8:])), header[16:24]
	for offset := int64(logHeaderBytes); ; offset += frameHeaderBytes + pageSize {
		// Frames with another salt are left over from before the log last started afresh.
		if _, err := log.ReadAt(frame, offset); err != nil || !bytes.Equal(frame[8:16], salt) {
			return stamps, pageEnd, offset > logHeaderBytes
		}
		if previous, current := stampEnding(log, offset+frameHeaderBytes+pageSize); current != 0 {
			stamps = append(stamps, previous, current)
			pageEnd = int64(binary.BigEndian.Uint32(frame)) * pageSize
		}
	}
}
