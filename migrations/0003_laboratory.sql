ALTER TABLE runs ADD COLUMN test TEXT NOT NULL DEFAULT 'null';  -- JSON: the best and the final weights on fresh games
ALTER TABLE runs ADD COLUMN builds TEXT NOT NULL DEFAULT '[]';  -- JSON: which builds trained the run, from which move
ALTER TABLE runs ADD COLUMN earlier TEXT NOT NULL DEFAULT '[]'; -- JSON: its configs before each larger budget
UPDATE runs SET builds = '[{"version":"unknown","numerics":"unknown","from_steps":0}]' WHERE steps > 0;

-- start_from is one of the settings. A run that had one made its average forget the starting weights, which
-- is the default of average_warmup.
UPDATE runs SET config = json_set(config, '$.start_from', start_from);
ALTER TABLE runs DROP COLUMN start_from;

-- The runs of a sweep share their starting weights.
CREATE TABLE starts (
    key     TEXT PRIMARY KEY,
    weights BLOB NOT NULL
) STRICT;
ALTER TABLE runs ADD COLUMN start_key TEXT;
CREATE INDEX runs_by_start ON runs (start_key) WHERE start_key IS NOT NULL;
INSERT INTO starts SELECT run_id, weights FROM start_weights;
UPDATE runs SET start_key = id WHERE id IN (SELECT key FROM starts);
DROP TABLE start_weights;
CREATE TRIGGER forget_start AFTER DELETE ON runs WHEN old.start_key IS NOT NULL BEGIN
    DELETE FROM starts WHERE key = old.start_key AND NOT EXISTS (SELECT 1 FROM runs WHERE start_key = old.start_key);
END;

-- The loss, TD error and Q-value are means over the transitions learned from since the row before.
CREATE TABLE diagnostics (
    run_id        TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    steps         INTEGER NOT NULL,
    games         INTEGER NOT NULL,
    transitions   INTEGER NOT NULL,
    loss          REAL NOT NULL,
    td_error      REAL NOT NULL,
    mean_q        REAL NOT NULL,
    epsilon       REAL NOT NULL,
    learning_rate REAL NOT NULL,
    PRIMARY KEY (run_id, steps)
) STRICT, WITHOUT ROWID;

-- JSON: the board and objective that a saved policy was trained for. One that was saved without them gets
-- those of its source, through any chain of copies, if that is still known.
ALTER TABLE policies ADD COLUMN origin TEXT NOT NULL DEFAULT '{}';
WITH RECURSIVE known (name, width, height, gamma, reward_scale) AS (
    SELECT p.name, config ->> 'width', config ->> 'height', config ->> 'gamma', config ->> 'reward_scale'
    FROM policies p JOIN runs ON runs.id = substr(p.source, 1, instr(p.source, '@') - 1)
    UNION
    SELECT p.name, column2, column3, column4, column5
    FROM policies p JOIN (VALUES ('spatial', 20, 20, 0.999, 0.03), ('classic', 32, 24, 0.9, 1), ('rays', 20, 20, 0.9, 1)) ON column1 = p.source
    UNION
    SELECT p.name, width, height, gamma, reward_scale
    FROM known JOIN policies source USING (name) JOIN policies p ON p.source = source.name AND p.weights = source.weights
)
UPDATE policies SET origin = json_object('width', width, 'height', height, 'objective',
    json_object('gamma', gamma, 'reward_scale', reward_scale, 'reward_food', 10, 'reward_death', -10))
FROM known WHERE known.name = policies.name;
