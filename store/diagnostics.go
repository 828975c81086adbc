package store

import (
	"context"
	"database/sql"

	"github.com/snakeq/snakeq/engine/dqn"
	"github.com/snakeq/snakeq/engine/runs"
)

const diagnosticsColumns = "steps, games, transitions, loss, td_error, mean_q, epsilon, learning_rate"

func insertDiagnostics(tx *sql.Tx, id string, points []dqn.Diagnostics) error {
	if len(points) == 0 {
		return nil
	}
	insert, err := tx.Prepare("INSERT INTO diagnostics (run_id, " + diagnosticsColumns + ") VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")
	if err != nil {
		return err
	}
	defer insert.Close()
	for _, p := range points {
		if _, err := insert.Exec(id, p.Steps, p.Games, p.Rows, p.Loss, p.TDError, p.MeanQ, p.Epsilon, p.LearningRate); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) Diagnostics(ctx context.Context, id string) (points []dqn.Diagnostics, err error) {
	err = s.readRun(ctx, id, func(tx *sql.Tx, _ *runs.Run) error {
		return eachRow(tx, func(rows *sql.Rows) error {
			var p dqn.Diagnostics
			err := rows.Scan(&p.Steps, &p.Games, &p.Rows, &p.Loss, &p.TDError, &p.MeanQ, &p.Epsilon, &p.LearningRate)
			points = append(points, p)
			return err
		}, "SELECT "+diagnosticsColumns+" FROM diagnostics WHERE run_id = ? ORDER BY steps", id)
	})
	return points, err
}
