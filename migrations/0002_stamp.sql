-- One row, which every commit advances. It ties the write-ahead log to the state of the file that it continues.
-- store/stamp.go finds it by its bytes, so its label and layout must not change.
CREATE TABLE stamp (
    label    TEXT NOT NULL,
    previous INTEGER NOT NULL,
    current  INTEGER NOT NULL
) STRICT;
INSERT INTO stamp VALUES ('snakeq commit stamp', 1 << 62, 1 << 62);
