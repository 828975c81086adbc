package store

import (
	"database/sql"
	"fmt"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// partBytes keeps SQLite from holding a second copy of a whole snapshot in memory.
const partBytes = 1 << 20

// The constructors fail only on bad options.
var (
	compressor = sync.OnceValue(func() *zstd.Encoder {
		encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(partBytes), zstd.WithEncoderConcurrency(2))
		return encoder
	})
	decompressor = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(partBytes), zstd.WithDecoderConcurrency(2))
		return decoder
	})
)

func compress(snapshot []byte) (parts [][]byte) {
	var scratch []byte
	for part := range slices.Chunk(snapshot, partBytes) {
		scratch = compressor().EncodeAll(part, scratch[:0])
		parts = append(parts, slices.Clone(scratch))
	}
	return parts
}

func replaceSnapshot(tx *sql.Tx, id string, parts [][]byte) error {
	if parts == nil {
		return nil
	}
	if _, err := tx.Exec("DELETE FROM snapshot_parts WHERE run_id = ?", id); err != nil {
		return err
	}
	for i, part := range parts {
		if _, err := tx.Exec("INSERT INTO snapshot_parts (run_id, part, zstd) VALUES (?, ?, ?)", id, i, part); err != nil {
			return err
		}
	}
	return nil
}

// selectSnapshot returns nil if the run has none.
func selectSnapshot(tx *sql.Tx, id string) (snapshot []byte, err error) {
	var plain []byte
	err = eachRow(tx, func(rows *sql.Rows) error {
		var part sql.RawBytes
		var parts int
		if err := rows.Scan(&part, &parts); err != nil {
			return err
		}
		if plain, err = decompressor().DecodeAll(part, plain[:0]); err != nil {
			return fmt.Errorf("the snapshot is damaged: %w", err)
		}
		if snapshot == nil {
			snapshot = make([]byte, 0, parts*len(plain))
		}
		snapshot = append(snapshot, plain...)
		return nil
	}, "SELECT zstd, (SELECT count(*) FROM snapshot_parts WHERE run_id = ?1) FROM snapshot_parts WHERE run_id = ?1 ORDER BY part", id)
	return snapshot, err
}
