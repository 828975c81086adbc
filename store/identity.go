package store

import (
	"context"
	"database/sql"
)

// ID tells this database from others. A copy or a backup keeps it.
func (s *Store) ID(ctx context.Context) (id string, err error) {
	err = s.read(ctx, func(tx *sql.Tx) error { return tx.QueryRow("SELECT id FROM identity").Scan(&id) })
	return id, err
}
