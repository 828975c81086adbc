package store

import (
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/fault"
)

// asJSON stores the value that it points to as JSON text.
type asJSON struct{ value any }

func (c asJSON) Value() (driver.Value, error) {
	text, err := json.Marshal(c.value)
	return string(text), err
}

func (c asJSON) Scan(column any) error {
	text, ok := column.(string)
	if !ok {
		return fmt.Errorf("a JSON column holds %T", column)
	}
	return json.Unmarshal([]byte(text), c.value)
}

// asConfig stores a run's settings in their versioned form.
type asConfig struct{ config *config.Config }

func (c asConfig) Value() (driver.Value, error) {
	text, err := c.config.Stored()
	return string(text), err
}

func (c asConfig) Scan(column any) (err error) {
	text, _ := column.(string)
	*c.config, err = config.FromStored([]byte(text))
	return err
}

func millis(t *time.Time) *int64 {
	if t == nil {
		return nil
	}
	return new(t.UnixMilli())
}

func fromMillis(ms *int64) *time.Time {
	if ms == nil {
		return nil
	}
	return new(time.UnixMilli(*ms).UTC())
}

// A cursor is the seq of a page's last row, so it still works once that row is deleted.
func cursor(seq int64) *string { return new(strconv.FormatInt(seq, 10)) }

func parseCursor(after string) (int64, error) {
	if after == "" {
		return math.MaxInt64, nil
	}
	seq, err := strconv.ParseInt(after, 10, 64)
	if err != nil {
		return 0, fault.Invalidf("after", "after must be the next_after of an earlier page, not %.40q", after)
	}
	return seq, nil
}
