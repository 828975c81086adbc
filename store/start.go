package store

import (
	"crypto/sha256"
	"database/sql"
	"encoding/hex"

	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/policy"
)

// starts stores each set of starting weights once, however many runs begin with it.
type starts map[*nn.Network]string

// insert returns the key of the weights, or nil if there are none.
func (known starts) insert(tx *sql.Tx, start *policy.Policy) (*string, error) {
	if start == nil {
		return nil, nil
	}
	if key, ok := known[start.Network]; ok {
		return &key, nil
	}
	weights, err := start.MarshalBinary()
	if err != nil {
		return nil, err
	}
	sum := sha256.Sum256(weights)
	key := hex.EncodeToString(sum[:])
	known[start.Network] = key
	_, err = tx.Exec("INSERT OR IGNORE INTO starts (key, weights) VALUES (?, ?)", key, weights)
	return &key, err
}

func selectStart(tx *sql.Tx, id string) (start *policy.Policy, err error) {
	err = eachRow(tx, func(rows *sql.Rows) error {
		var weights []byte
		if err := rows.Scan(&weights); err != nil {
			return err
		}
		p, err := decodeWeights(id+"'s starting point", weights)
		start = &p
		return err
	}, "SELECT weights FROM starts JOIN runs ON start_key = key WHERE id = ?", id)
	return start, err
}
