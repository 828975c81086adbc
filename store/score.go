package store

import (
	"context"
	"database/sql"
	"fmt"
	"math"
	"slices"

	"github.com/snakeq/snakeq/engine/curriculum"
	"github.com/snakeq/snakeq/engine/runs"
)

// chunkGames is the most games in a row of score_chunks.
const chunkGames = 2048

// chunk is a row of score_chunks.
type chunk struct {
	firstGame, lastGame int64
	first, last         runs.Clock
	games               []byte
}

func packScores(batch *runs.Batch) (chunks []chunk) {
	for scores := range slices.Chunk(batch.Scores, chunkGames) {
		first, last := scores[0], scores[len(scores)-1]
		chunks = append(chunks, chunk{
			firstGame: first.Game, lastGame: last.Game,
			first: between(batch.Since, batch.Until(), first.RunSteps), last: between(batch.Since, batch.Until(), last.RunSteps),
			games: encodeGames(scores),
		})
	}
	return chunks
}

// between estimates when, between two moments, the run had made so many steps.
func between(from, to runs.Clock, steps int64) runs.Clock {
	if steps >= to.Steps {
		return runs.Clock{Steps: steps, Seconds: to.Seconds}
	}
	share := float64(max(0, steps-from.Steps)) / float64(max(1, to.Steps-from.Steps))
	return runs.Clock{Steps: steps, Seconds: from.Seconds + share*(to.Seconds-from.Seconds)}
}

func insertChunks(tx *sql.Tx, id string, chunks []chunk) error {
	for _, c := range chunks {
		_, err := tx.Exec(`INSERT INTO score_chunks (run_id, first_game, last_game, first_steps, last_steps, first_seconds, last_seconds, games)
			VALUES (?, ?, ?, ?, ?, ?, ?, CAST(? AS TEXT))`,
			id, c.firstGame, c.lastGame, c.first.Steps, c.last.Steps, c.first.Seconds, c.last.Seconds, c.games)
		if err != nil {
			return err
		}
	}
	return nil
}

// eachChunk decodes, in order, the chunks that hold any of the games from after+1 to last.
// The scores are valid only during the call.
func eachChunk(tx *sql.Tx, id string, after, last int64, visit func(*chunk, []curriculum.Score)) error {
	var scores []curriculum.Score
	return eachRow(tx, func(rows *sql.Rows) error {
		var c chunk
		err := rows.Scan(&c.firstGame, &c.lastGame, &c.first.Steps, &c.last.Steps, &c.first.Seconds, &c.last.Seconds, (*sql.RawBytes)(&c.games))
		if err != nil {
			return err
		}
		var sound bool
		if scores, sound = decodeGames(&c, scores[:0]); !sound {
			return fmt.Errorf("the scores of games %d to %d of run %s are damaged", c.firstGame, c.lastGame, id)
		}
		visit(&c, scores)
		return nil
	}, `SELECT first_game, last_game, first_steps, last_steps, first_seconds, last_seconds, CAST(games AS BLOB) FROM score_chunks
		WHERE run_id = ?1 AND last_game > ?2
		AND last_game <= coalesce((SELECT min(last_game) FROM score_chunks WHERE run_id = ?1 AND last_game >= ?3), ?3)
		ORDER BY last_game`, id, after, last)
}

func (s *Store) Scores(ctx context.Context, id string, after int64, limit int) (page []runs.Score, err error) {
	last := after + min(int64(limit), math.MaxInt64-after)
	err = s.readRun(ctx, id, func(tx *sql.Tx, run *runs.Run) error {
		page = make([]runs.Score, 0, max(0, min(last, run.Games)-after))
		return eachChunk(tx, id, after, last, func(_ *chunk, scores []curriculum.Score) {
			for _, s := range scores {
				if s.Game > after && s.Game <= last {
					page = append(page, runs.Score{
						Game: s.Game, Score: s.Score, Steps: s.Steps, Outcome: s.Outcome, Width: s.Width, Height: s.Height, StartScore: s.StartScore,
					})
				}
			}
		})
	})
	return page, err
}
