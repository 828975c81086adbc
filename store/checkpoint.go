package store

import (
	"context"
	"database/sql"
	"errors"

	"github.com/snakeq/snakeq/engine/catalog"
	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/runs"
)

func updateCheckpoints(tx *sql.Tx, id string, added []runs.NewCheckpoint, thinned []int) error {
	for _, number := range thinned {
		if _, err := tx.Exec("DELETE FROM checkpoints WHERE run_id = ? AND number = ?", id, number); err != nil {
			return err
		}
	}
	for _, c := range added {
		_, err := tx.Exec("INSERT INTO checkpoints (run_id, number, games, steps, seconds, created_at, evaluation, weights) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
			id, c.Number, c.Games, c.Steps, c.Seconds, c.CreatedAt.UnixMilli(), asJSON{c.Evaluation}, asWeights{&c.Policy})
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) Checkpoints(ctx context.Context, id string) ([]runs.Checkpoint, error) {
	checkpoints := []runs.Checkpoint{}
	err := s.readRun(ctx, id, func(tx *sql.Tx, run *runs.Run) error {
		return eachRow(tx, func(rows *sql.Rows) error {
			var c runs.Checkpoint
			var created int64
			err := rows.Scan(&c.Number, &c.Games, &c.Steps, &c.Seconds, &created, asJSON{&c.Evaluation})
			c.CreatedAt, c.Best = *fromMillis(&created), run.BestEvaluation != nil && run.BestEvaluation.Number == c.Number
			checkpoints = append(checkpoints, c)
			return err
		}, "SELECT number, games, steps, seconds, created_at, evaluation FROM checkpoints WHERE run_id = ? ORDER BY number", id)
	})
	return checkpoints, err
}

func (s *Store) CheckpointPolicy(ctx context.Context, id string, pick int) (number int, p policy.Policy, err error) {
	var weights []byte
	var origin policy.Origin
	err = s.readRun(ctx, id, func(tx *sql.Tx, run *runs.Run) error {
		origin = run.Config.Origin()
		if number, err = pickCheckpoint(tx, run, pick); err != nil {
			return err
		}
		err := tx.QueryRow("SELECT weights FROM checkpoints WHERE run_id = ? AND number = ?", id, number).Scan(&weights)
		if errors.Is(err, sql.ErrNoRows) {
			return fault.Errorf(fault.NotFound, "run %s has no checkpoint %d: it was thinned out or has not been taken", id, number)
		}
		return err
	})
	if err == nil {
		p, err = decodeWeights(catalog.CheckpointName(id, number), weights)
	}
	p.Origin = origin // which the first format did not hold
	return number, p, err
}

func pickCheckpoint(tx *sql.Tx, run *runs.Run, pick int) (int, error) {
	switch {
	case pick >= 0:
		return pick, nil
	case pick != catalog.PickLatest && run.BestEvaluation != nil:
		return run.BestEvaluation.Number, nil
	case pick == catalog.PickBest:
		return 0, fault.Errorf(fault.Conflict, "run %s has no evaluated checkpoint yet, and so no best", run.ID)
	}
	var latest sql.Null[int]
	err := tx.QueryRow("SELECT max(number) FROM checkpoints WHERE run_id = ?", run.ID).Scan(&latest)
	if err == nil && !latest.Valid {
		err = fault.Errorf(fault.Conflict, "run %s has no checkpoint yet", run.ID)
	}
	return latest.V, err
}
