package store

import (
	"cmp"
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/runs"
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

// storedConfig is a run's settings in their versioned form.
type storedConfig struct{ config *config.Config }

func (c storedConfig) MarshalJSON() ([]byte, error) { return c.config.Stored() }

func (c *storedConfig) UnmarshalJSON(data []byte) error {
	read, err := config.FromStored(data)
	c.config = cmp.Or(c.config, new(config.Config))
	*c.config = read
	return err
}

// asEarlier stores a run's earlier configs.
type asEarlier struct{ configs *[]runs.EarlierConfig }

type storedEarlier struct {
	Config     storedConfig `json:"config"`
	UntilSteps int64        `json:"until_steps"`
}

func (c asEarlier) Value() (driver.Value, error) {
	stored := []storedEarlier{}
	for _, earlier := range *c.configs {
		stored = append(stored, storedEarlier{storedConfig{&earlier.Config}, earlier.UntilSteps})
	}
	return asJSON{stored}.Value()
}

func (c asEarlier) Scan(column any) error {
	var stored []storedEarlier
	if err := (asJSON{&stored}).Scan(column); err != nil {
		return err
	}
	for _, earlier := range stored {
		*c.configs = append(*c.configs, runs.EarlierConfig{Config: *earlier.Config.config, UntilSteps: earlier.UntilSteps})
	}
	return nil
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
