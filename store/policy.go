package store

import (
	"context"
	"database/sql"
	"database/sql/driver"

	"github.com/snakeq/snakeq/engine/catalog"
	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/policy"
)

// asWeights stores a policy in its binary format.
type asWeights struct{ policy *policy.Policy }

func (c asWeights) Value() (driver.Value, error) { return c.policy.MarshalBinary() }

func decodeWeights(name string, weights []byte) (policy.Policy, error) {
	policy, err := policy.Unmarshal(weights)
	if err != nil {
		return policy, fault.Errorf(fault.Internal, "cannot load %s: %v", name, err)
	}
	return policy, nil
}

func (s *Store) PutPolicy(ctx context.Context, info catalog.Info, policy policy.Policy) (created bool, err error) {
	err = s.write(ctx, func(tx *sql.Tx) error {
		if err := tx.QueryRow("SELECT count(*) = 0 FROM policies WHERE name = ?", info.Name).Scan(&created); err != nil {
			return err
		}
		_, err := tx.Exec("REPLACE INTO policies (name, observation, sizes, source, saved_at, origin, weights) VALUES (?, ?, ?, ?, ?, ?, ?)",
			info.Name, info.Observation, asJSON{info.Sizes}, info.Source, info.SavedAt.UnixMilli(), asJSON{policy.Origin}, asWeights{&policy})
		return err
	})
	return created, err
}

const policyColumns = "name, observation, sizes, source, saved_at, origin"

func scanPolicy(row interface{ Scan(...any) error }, more ...any) (info catalog.Info, origin policy.Origin, err error) {
	var saved int64
	err = row.Scan(append([]any{&info.Name, &info.Observation, asJSON{&info.Sizes}, &info.Source, &saved, asJSON{&origin}}, more...)...)
	info.SavedAt = *fromMillis(&saved)
	info.SetOrigin(origin)
	return info, origin, err
}

func (s *Store) Policy(ctx context.Context, name string) (info catalog.Info, p policy.Policy, err error) {
	var weights []byte
	var origin policy.Origin
	err = s.read(ctx, func(tx *sql.Tx) error {
		info, origin, err = scanPolicy(tx.QueryRow("SELECT "+policyColumns+", weights FROM policies WHERE name = ?", name), &weights)
		return orNotFound(err, "saved policy", name)
	})
	if err == nil {
		p, err = decodeWeights(name, weights)
	}
	// A file of format 1 has no origin of its own.
	p.Origin = origin
	return info, p, err
}

func (s *Store) Policies(ctx context.Context) (infos []catalog.Info, err error) {
	err = s.read(ctx, func(tx *sql.Tx) error {
		return eachRow(tx, func(rows *sql.Rows) error {
			info, _, err := scanPolicy(rows)
			infos = append(infos, info)
			return err
		}, "SELECT "+policyColumns+" FROM policies ORDER BY name")
	})
	return infos, err
}

func (s *Store) DeletePolicy(ctx context.Context, name string) error {
	return s.deleteOne(ctx, "saved policy", "DELETE FROM policies WHERE name = ?", name)
}
