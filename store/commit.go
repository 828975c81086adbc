package store

import (
	"context"
	"database/sql"
	"errors"

	"github.com/snakeq/snakeq/engine/runs"
)

// Commit stores a batch in one transaction, so a snapshot is never ahead of the history that it continues.
func (s *Store) Commit(ctx context.Context, batch runs.Batch) error {
	// Encoding comes first, so that other writers do not wait for it.
	id := batch.Run.ID
	chunks, rollups, snapshot := packScores(&batch), rollUp(&batch), batch.Snapshot.Parts()
	return s.write(ctx, func(tx *sql.Tx) error {
		for _, step := range []func() error{
			func() error { return updateRun(tx, &batch.Run) },
			func() error { return replaceRetention(tx, id, batch.Retention) },
			func() error { return insertChunks(tx, id, chunks) },
			func() error { return addRollups(tx, id, rollups) },
			func() error { return insertDiagnostics(tx, id, batch.Diagnostics) },
			func() error { return updateCheckpoints(tx, id, batch.Checkpoints, batch.Thinned) },
			func() error { return replaceSnapshot(tx, id, snapshot) },
		} {
			if err := step(); err != nil {
				return err
			}
		}
		return nil
	})
}

func replaceRetention(tx *sql.Tx, id string, retention runs.Retention) error {
	_, err := tx.Exec("REPLACE INTO ledgers (run_id, ledger) VALUES (?, ?)", id, asJSON{retention})
	return err
}

func (s *Store) ResumePoint(ctx context.Context, id string) (point runs.ResumePoint, err error) {
	err = s.read(ctx, func(tx *sql.Tx) error {
		err := tx.QueryRow("SELECT ledger FROM ledgers WHERE run_id = ?", id).Scan(asJSON{&point.Retention})
		if err != nil && !errors.Is(err, sql.ErrNoRows) {
			return err
		}
		if point.Snapshot, err = selectSnapshot(tx, id); err != nil {
			return err
		}
		point.Start, err = selectStart(tx, id)
		return err
	})
	return point, err
}
