package store

import (
	"database/sql"

	"github.com/snakeq/snakeq/engine/runs"
)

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
func selectSnapshot(tx *sql.Tx, id string) (*runs.Snapshot, error) {
	var parts [][]byte
	err := eachRow(tx, func(rows *sql.Rows) error {
		parts = append(parts, nil)
		return rows.Scan(&parts[len(parts)-1])
	}, "SELECT zstd FROM snapshot_parts WHERE run_id = ? ORDER BY part", id)
	return runs.SnapshotOf(parts), err
}
