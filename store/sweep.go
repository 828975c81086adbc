package store

import (
	"context"
	"database/sql"

	"github.com/snakeq/snakeq/engine/runs"
	"github.com/snakeq/snakeq/engine/sweeps"
)

func (s *Store) CreateSweep(ctx context.Context, plan *sweeps.Plan, created []runs.NewRun) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		if _, err := tx.Exec("INSERT INTO sweeps (id, plan, variants) VALUES (?, ?, ?)", plan.ID, asJSON{plan}, asJSON{plan.Settings}); err != nil {
			return err
		}
		return insertRuns(tx, created)
	})
}

func (s *Store) Sweep(ctx context.Context, id string) (plan sweeps.Plan, trials []sweeps.Trial, err error) {
	err = s.read(ctx, func(tx *sql.Tx) error {
		if err := tx.QueryRow("SELECT plan, variants FROM sweeps WHERE id = ?", id).Scan(asJSON{&plan}, asJSON{&plan.Settings}); err != nil {
			return orNotFound(err, "sweep", id)
		}
		return eachRow(tx, func(rows *sql.Rows) error {
			var trial sweeps.Trial
			err := rows.Scan(&trial.RunID, &trial.Variant, &trial.Status, &trial.Progress, asJSON{&trial.Best})
			trials = append(trials, trial)
			return err
		}, `SELECT id, variant, status, progress, coalesce(best_evaluation -> '$.evaluation', 'null')
			FROM runs WHERE sweep_id = ? ORDER BY seq`, id)
	})
	return plan, trials, err
}

func (s *Store) SweepIDs(ctx context.Context, after string, limit int) (ids []string, next *string, err error) {
	before, err := parseCursor(after)
	if err != nil {
		return nil, nil, err
	}
	err = s.read(ctx, func(tx *sql.Tx) error {
		var seq int64
		return eachRow(tx, func(rows *sql.Rows) error {
			if len(ids) == limit {
				next = cursor(seq)
				return nil
			}
			ids = append(ids, "")
			return rows.Scan(&seq, &ids[len(ids)-1])
		}, "SELECT seq, id FROM sweeps WHERE seq < ? ORDER BY seq DESC LIMIT ?", before, limit+1)
	})
	return ids, next, err
}

func (s *Store) DeleteSweep(ctx context.Context, id string) error {
	return s.deleteOne(ctx, "sweep", "DELETE FROM sweeps WHERE id = ?", id)
}
