package store

import (
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"time"

	jsonv2 "github.com/go-json-experiment/json"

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

// Scan is most of the time that a list of runs takes, so it uses the faster decoder.
func (c asJSON) Scan(column any) error {
	text, err := jsonText(column)
	if err != nil {
		return err
	}
	return jsonv2.Unmarshal(text, c.value)
}

func jsonText(column any) ([]byte, error) {
	text, ok := column.(string)
	if !ok {
		return nil, fmt.Errorf("a JSON column holds %T", column)
	}
	return []byte(text), nil
}

// asConfig stores a run's settings in their versioned form.
type asConfig struct{ config *config.Config }

func (c asConfig) Value() (driver.Value, error) {
	text, err := c.config.Stored()
	return string(text), err
}

func (c asConfig) Scan(column any) error {
	text, err := jsonText(column)
	if err == nil {
		*c.config, err = config.FromStored(text)
	}
	return err
}

// asEarlier stores a run's earlier configs.
type asEarlier struct{ configs *[]runs.EarlierConfig }

type storedEarlier struct {
	Config     json.RawMessage `json:"config"`
	UntilSteps int64           `json:"until_steps"`
}

func (c asEarlier) Value() (driver.Value, error) {
	stored := []storedEarlier{}
	for _, earlier := range *c.configs {
		text, err := earlier.Config.Stored()
		if err != nil {
			return nil, err
		}
		stored = append(stored, storedEarlier{text, earlier.UntilSteps})
	}
	return asJSON{stored}.Value()
}

func (c asEarlier) Scan(column any) error {
	var stored []storedEarlier
	if err := (asJSON{&stored}).Scan(column); err != nil {
		return err
	}
	for _, earlier := range stored {
		settings, err := config.FromStored(earlier.Config)
		if err != nil {
			return err
		}
		*c.configs = append(*c.configs, runs.EarlierConfig{Config: settings, UntilSteps: earlier.UntilSteps})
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
