package api

import (
	"cmp"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/runs"
	"github.com/snakeq/snakeq/engine/valid"
)

// checkQueryNames refuses a parameter that would otherwise be ignored, such as
// a setting that belongs in the body.
func checkQueryNames(r *http.Request, known []string) error {
	if r.URL.RawQuery == "" {
		return nil
	}
	values, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return problemf(http.StatusBadRequest, "the query string is malformed: %v", err)
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if !slices.Contains(known, name) {
			return unknownName("query parameter", valid.Clip(name), name, known)
		}
		if len(values[name]) > 1 {
			return fault.Refuse(name, "is given twice; give it once")
		}
	}
	return nil
}

// query reads parameters and joins their faults. An empty one is omitted.
type query struct {
	url.Values
	err error
}

func queryOf(r *http.Request) *query { return &query{Values: r.URL.Query()} }

func (q *query) refuse(name, allowed string) {
	q.err = errors.Join(q.err, fault.Refuse(name, "is %q; it must be %s", valid.Clip(q.Get(name)), allowed))
}

func (q *query) whole(name string, omitted, least, most int64) int64 {
	if q.Get(name) == "" {
		return omitted
	}
	n, allowed := parseWhole[int64](q.Get(name))
	if allowed != "" || n < least || n > most {
		q.refuse(name, "a whole number from "+strconv.FormatInt(least, 10)+" to "+strconv.FormatInt(most, 10))
	}
	return n
}

// optionalWhole is nil if the parameter is omitted.
func optionalWhole[T whole](q *query, name string) *T {
	if q.Get(name) == "" {
		return nil
	}
	n, allowed := parseWhole[T](q.Get(name))
	if allowed != "" {
		q.refuse(name, allowed)
	}
	return &n
}

// pageLimit is the size of a page of runs or sweeps.
func (q *query) pageLimit() int {
	return int(q.whole("limit", runs.DefaultPageSize, 1, runs.MaxPageSize))
}

func (q *query) flag(name string) bool {
	set, err := strconv.ParseBool(cmp.Or(q.Get(name), "false"))
	if err != nil {
		q.refuse(name, "true or false")
	}
	return set
}

// duration reads 90s or 2m, and takes a bare number for seconds.
func (q *query) duration(name string, most time.Duration) time.Duration {
	text := cmp.Or(q.Get(name), "0")
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	d, err := time.ParseDuration(text)
	if err != nil || d < 0 || d > most {
		q.refuse(name, "a time such as 60s or 5m, up to "+most.String())
	}
	return d
}

// format is one of the choices, the first if omitted.
func (q *query) format(choices ...string) string {
	format, err := valid.Choose("format", cmp.Or(q.Get("format"), choices[0]), choices)
	q.err = errors.Join(q.err, err)
	return format
}
