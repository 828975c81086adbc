-- Times are milliseconds since 1970. Weights and snapshots carry their own version and checksum.

CREATE TABLE sweeps (
    seq      INTEGER PRIMARY KEY AUTOINCREMENT,
    id       TEXT NOT NULL UNIQUE,
    plan     TEXT NOT NULL, -- JSON: name, base, grid, seeds
    variants TEXT NOT NULL  -- JSON: the settings of each combination
) STRICT;

CREATE TABLE runs (
    seq               INTEGER PRIMARY KEY AUTOINCREMENT,
    id                TEXT NOT NULL UNIQUE,
    name              TEXT NOT NULL,
    sweep_id          TEXT REFERENCES sweeps (id) ON DELETE CASCADE,
    variant           INTEGER NOT NULL, -- index into sweeps.variants
    start_from        TEXT NOT NULL,
    status            TEXT NOT NULL,
    error             TEXT,
    games             INTEGER NOT NULL,
    steps             INTEGER NOT NULL,
    seconds           REAL NOT NULL,
    progress          REAL NOT NULL,
    best_score        INTEGER NOT NULL,
    mean_score        REAL NOT NULL,
    created_at        INTEGER NOT NULL,
    queued_at         INTEGER NOT NULL,
    started_at        INTEGER,
    ended_at          INTEGER,
    best_evaluation   TEXT NOT NULL, -- JSON: a checkpoint, or null
    latest_evaluation TEXT NOT NULL, -- likewise
    config            TEXT NOT NULL  -- JSON
) STRICT;
CREATE INDEX runs_by_status ON runs (status);
CREATE INDEX runs_by_sweep ON runs (sweep_id);

-- What only the trainer needs, kept apart so that listing runs does not read it.
CREATE TABLE ledgers (
    run_id TEXT PRIMARY KEY REFERENCES runs (id) ON DELETE CASCADE,
    ledger TEXT NOT NULL -- JSON: recent scores and the state of thinning
) STRICT;

CREATE TABLE start_weights (
    run_id  TEXT PRIMARY KEY REFERENCES runs (id) ON DELETE CASCADE,
    weights BLOB NOT NULL
) STRICT;

CREATE TABLE snapshot_parts (
    run_id TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    part   INTEGER NOT NULL,
    zstd   BLOB NOT NULL,
    PRIMARY KEY (run_id, part)
) STRICT;

CREATE TABLE checkpoints (
    run_id     TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    number     INTEGER NOT NULL,
    games      INTEGER NOT NULL,
    steps      INTEGER NOT NULL,
    seconds    REAL NOT NULL,
    created_at INTEGER NOT NULL,
    evaluation TEXT NOT NULL, -- JSON, or null
    weights    BLOB NOT NULL,
    PRIMARY KEY (run_id, number)
) STRICT;

-- A small board can finish games faster than SQLite can insert rows, so a row holds a stretch of them.
-- The view `scores` shows one game to a row.
CREATE TABLE score_chunks (
    run_id        TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    first_game    INTEGER NOT NULL,
    last_game     INTEGER NOT NULL,
    first_steps   INTEGER NOT NULL, -- the run's steps and seconds when the first and the last game ended
    last_steps    INTEGER NOT NULL,
    first_seconds REAL NOT NULL,
    last_seconds  REAL NOT NULL,
    -- JSON: [score, steps, outcome, width, height, start_score, the run's steps since the game before] for each
    games         TEXT NOT NULL,
    PRIMARY KEY (run_id, last_game)
) STRICT;

CREATE VIEW scores (run_id, game, score, steps, outcome, width, height, start_score) AS
SELECT run_id, first_game + key, value ->> 0, value ->> 1,
       CASE value ->> 2 WHEN 1 THEN 'wall' WHEN 2 THEN 'body' WHEN 3 THEN 'won' WHEN 4 THEN 'stalled' END,
       value ->> 3, value ->> 4, value ->> 5
FROM score_chunks, json_each(games);

-- Whole games on the target board, summed over games span * bucket + 1 to span * (bucket + 1), for curves.
CREATE TABLE score_rollups (
    run_id  TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    span    INTEGER NOT NULL,
    bucket  INTEGER NOT NULL,
    count   INTEGER NOT NULL,
    total   INTEGER NOT NULL,
    lowest  INTEGER NOT NULL,
    highest INTEGER NOT NULL,
    games   INTEGER NOT NULL, -- where the run stood when the last of them ended
    steps   INTEGER NOT NULL,
    seconds REAL NOT NULL,
    PRIMARY KEY (run_id, span, bucket)
) STRICT, WITHOUT ROWID;

CREATE TABLE policies (
    name        TEXT PRIMARY KEY,
    observation TEXT NOT NULL,
    sizes       TEXT NOT NULL, -- JSON
    source      TEXT NOT NULL,
    saved_at    INTEGER NOT NULL,
    weights     BLOB NOT NULL
) STRICT;
