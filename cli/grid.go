package cli

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/snakeq/snakeq/engine/config"
)

var (
	// A bracketed list is one value, whatever commas it holds.
	gridValue = regexp.MustCompile(`\[[^\]]*\]|[^,\s]+`)
	thousands = regexp.MustCompile(`\d,0\d\d(,|$)`)
)

// addToGrid reads SETTING=VALUE,VALUE. To name a setting again adds values to it.
func addToGrid(grid map[string][]any, text string) error {
	name, values, found := strings.Cut(text, "=")
	if !found {
		return errors.New("give a setting and its values, such as gamma=0.9,0.99")
	}
	if strings.Count(values, "[") != strings.Count(values, "]") {
		return errors.New("a bracket is not closed")
	}
	if thousands.MatchString(values) {
		return errors.New("commas part the values here, so write a thousand as 1000 or 1k")
	}
	name = strings.ReplaceAll(strings.Trim(name, " -"), "-", "_")
	// The API refuses a name that is no setting, and suggests the nearest.
	setting := append(configSettings(name), config.Setting{Type: "string"})[0]
	grid[name] = append([]any{}, grid[name]...)
	for _, word := range gridValue.FindAllString(values, -1) {
		value, err := readValue(setting, word)
		if err != nil {
			return err
		}
		grid[name] = append(grid[name], value)
	}
	return nil
}

const maxSeeds = 100_000 // far more than any queue holds

var errSeeds = errors.New("give seeds such as 1-5 or 1,2,7")

// readSeeds takes 1,2,3 and 1-5.
func readSeeds(text string) (seeds []uint64, err error) {
	items := listItems(text)
	if len(items) == 1 && !strings.Contains(text, "-") {
		return nil, fmt.Errorf("one number could be a count or a seed; write 1-%s for that many seeds, or %[1]s-%[1]s for that one", items[0])
	}
	for _, item := range items {
		ends := strings.SplitN(item, "-", 2)
		first, firstErr := strconv.ParseUint(ends[0], 10, 63)
		last, lastErr := strconv.ParseUint(ends[len(ends)-1], 10, 63)
		if firstErr != nil || lastErr != nil || first > last {
			return nil, errSeeds
		}
		if last-first+uint64(len(seeds)) >= maxSeeds {
			return nil, errors.New("these are too many seeds")
		}
		for seed := first; seed <= last; seed++ {
			seeds = append(seeds, seed)
		}
	}
	if len(seeds) == 0 {
		return nil, errSeeds
	}
	return seeds, nil
}
