package store

import (
	"context"
	"database/sql"
	"strings"

	"github.com/snakeq/snakeq/engine/runs"
)

// changingColumns are those of a run that change during its life, in the order of changingValues.
const changingColumns = `status, error, games, steps, seconds, progress, best_score, mean_score,
	queued_at, started_at, ended_at, best_evaluation, latest_evaluation, config, test, builds, earlier`

const changingPlaceholders = "?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?"

func changingValues(r *runs.Run) []any {
	return []any{
		string(r.Status), r.Error, r.Games, r.Steps, r.Seconds, r.Config.Progress(r.Games, r.Steps), r.BestScore, r.MeanScore,
		r.QueuedAt.UnixMilli(), millis(r.StartedAt), millis(r.EndedAt), asJSON{r.BestEvaluation}, asJSON{r.LatestEvaluation}, asConfig{&r.Config},
		asJSON{r.Test}, asJSON{r.Builds}, asEarlier{&r.Earlier},
	}
}

// selectRuns returns the runs that the rest of a query selects, and the seq of each.
func selectRuns(tx *sql.Tx, rest string, args ...any) (found []runs.Run, seqs []int64, err error) {
	found = []runs.Run{}
	err = eachRow(tx, func(rows *sql.Rows) error {
		var (
			r                    runs.Run
			seq, created, queued int64
			started, ended       *int64
		)
		err := rows.Scan(&seq, &r.ID, &r.Name, &r.SweepID, &created,
			&r.Status, &r.Error, &r.Games, &r.Steps, &r.Seconds, &r.Progress, &r.BestScore, &r.MeanScore,
			&queued, &started, &ended, asJSON{&r.BestEvaluation}, asJSON{&r.LatestEvaluation}, asConfig{&r.Config},
			asJSON{&r.Test}, asJSON{&r.Builds}, asEarlier{&r.Earlier})
		r.CreatedAt, r.QueuedAt, r.StartedAt, r.EndedAt = *fromMillis(&created), *fromMillis(&queued), fromMillis(started), fromMillis(ended)
		found, seqs = append(found, r), append(seqs, seq)
		return err
	}, "SELECT seq, id, name, coalesce(sweep_id, ''), created_at, "+changingColumns+" FROM runs "+rest, args...)
	return found, seqs, err
}

func selectRun(tx *sql.Tx, id string) (runs.Run, error) {
	found, _, err := selectRuns(tx, "WHERE id = ?", id)
	if err != nil {
		return runs.Run{}, err
	}
	if len(found) == 0 {
		return runs.Run{}, orNotFound(sql.ErrNoRows, "run", id)
	}
	return found[0], nil
}

// readRun runs queries about one run, which must exist.
func (s *Store) readRun(ctx context.Context, id string, queries func(*sql.Tx, *runs.Run) error) error {
	return s.read(ctx, func(tx *sql.Tx) error {
		run, err := selectRun(tx, id)
		if err != nil {
			return err
		}
		return queries(tx, &run)
	})
}

func (s *Store) Run(ctx context.Context, id string) (run runs.Run, err error) {
	err = s.read(ctx, func(tx *sql.Tx) error {
		run, err = selectRun(tx, id)
		return err
	})
	return run, err
}

func (s *Store) Runs(ctx context.Context, filter runs.Filter) (page runs.Page, err error) {
	before, err := parseCursor(filter.After)
	if err != nil {
		return page, err
	}
	where, args := runConditions(filter)
	err = s.read(ctx, func(tx *sql.Tx) error {
		found, seqs, err := selectRuns(tx, where+" AND seq < ? ORDER BY seq DESC LIMIT ?", append(args, before, filter.Limit+1)...)
		if err != nil {
			return err
		}
		if page.Runs = found; len(found) > filter.Limit {
			page.Runs, page.NextAfter = found[:filter.Limit], cursor(seqs[filter.Limit-1])
		}
		// With no condition at all, SQLite counts by pages and not by rows.
		return tx.QueryRow("SELECT count(*) FROM runs "+strings.TrimSuffix(where, noCondition), args...).Scan(&page.Total)
	})
	return page, err
}

const noCondition = "WHERE true"

func runConditions(filter runs.Filter) (where string, args []any) {
	where = noCondition
	and := func(condition string, values ...any) {
		where, args = where+" AND "+condition, append(args, values...)
	}
	if filter.Status != "" {
		and("(status = ? AND id NOT IN (SELECT value FROM json_each(?)) OR id IN (SELECT value FROM json_each(?)))",
			string(filter.Status), asJSON{append([]string{}, filter.Failing...)}, asJSON{filter.Passing})
	}
	if filter.Sweep != "" {
		and("sweep_id = ?", filter.Sweep)
	}
	if filter.Search != "" {
		and("instr(fold(name) || char(0) || id || char(0) || (config ->> 'preset'), ?)", fold(filter.Search))
	}
	return where, args
}

func (s *Store) UnfinishedRuns(ctx context.Context) (found []runs.Run, err error) {
	err = s.read(ctx, func(tx *sql.Tx) error {
		found, _, err = selectRuns(tx, "WHERE status IN ('running', 'queued') ORDER BY queued_at, seq")
		return err
	})
	return found, err
}

func (s *Store) CreateRuns(ctx context.Context, created []runs.NewRun) error {
	return s.write(ctx, func(tx *sql.Tx) error { return insertRuns(tx, created) })
}

func insertRuns(tx *sql.Tx, created []runs.NewRun) error {
	known := starts{}
	for i := range created {
		run := &created[i]
		key, err := known.insert(tx, run.Start)
		if err != nil {
			return err
		}
		_, err = tx.Exec(`INSERT INTO runs (id, name, sweep_id, variant, start_key, created_at, `+changingColumns+`)
			VALUES (?, ?, nullif(?, ''), ?, ?, ?, `+changingPlaceholders+`)`,
			append([]any{run.ID, run.Name, run.SweepID, run.Variant, key, run.CreatedAt.UnixMilli()}, changingValues(&run.Run)...)...)
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) UpdateRuns(ctx context.Context, changed ...runs.Run) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		for i := range changed {
			if err := updateRun(tx, &changed[i]); err != nil {
				return err
			}
		}
		return nil
	})
}

func updateRun(tx *sql.Tx, run *runs.Run) error {
	_, err := tx.Exec("UPDATE runs SET ("+changingColumns+") = ("+changingPlaceholders+") WHERE id = ?", append(changingValues(run), run.ID)...)
	return err
}

func (s *Store) DeleteRun(ctx context.Context, id string) error {
	return s.deleteOne(ctx, "run", "DELETE FROM runs WHERE id = ?", id)
}
