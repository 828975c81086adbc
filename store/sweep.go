package store

import (
	"context"
	"database/sql"

	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/runs"
	"github.com/snakeq/snakeq/engine/sweeps"
)

func (s *Store) PutSweep(ctx context.Context, plan *sweeps.Plan, created []runs.NewRun) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		if _, err := tx.Exec("INSERT INTO sweeps (id, plan, variants) VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET plan = excluded.plan",
			plan.ID, asJSON{plan}, asJSON{plan.Settings}); err != nil {
			return err
		}
		return insertRuns(tx, created)
	})
}

func (s *Store) Sweep(ctx context.Context, id string) (plan sweeps.Plan, members []sweeps.Run, err error) {
	err = s.read(ctx, func(tx *sql.Tx) error {
		if err := tx.QueryRow("SELECT plan, variants FROM sweeps WHERE id = ?", id).Scan(asJSON{&plan}, asJSON{&plan.Settings}); err != nil {
			return orNotFound(err, "sweep", id)
		}
		return eachRow(tx, func(rows *sql.Rows) error {
			var r sweeps.Run
			err := rows.Scan(&r.ID, &r.Name, &r.Variant, &r.Status, &r.Error, &r.Steps, &r.Progress,
				&r.Seed, &r.Budget.Games, &r.Budget.Steps, &r.TestGames, asJSON{&r.Best}, asJSON{&r.Latest}, asJSON{&r.Test})
			members = append(members, r)
			return err
		}, `SELECT id, name, variant, status, error, steps, progress,
				config ->> 'seed', config ->> 'max_games', config ->> 'max_steps', coalesce(config ->> 'test_games', 0),
				coalesce(best_evaluation -> 'evaluation', 'null'), coalesce(latest_evaluation -> 'evaluation', 'null'), test
			FROM runs WHERE sweep_id = ? ORDER BY seq`, id)
	})
	return plan, members, err
}

func (s *Store) StartingWeights(ctx context.Context, runID string) (start *policy.Policy, err error) {
	err = s.readRun(ctx, runID, func(tx *sql.Tx, _ *runs.Run) error {
		start, err = selectStart(tx, runID)
		return err
	})
	return start, err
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
