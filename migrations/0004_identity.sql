-- One row, which tells this database from others. It names the task queue, so that several servers can share a Temporal namespace.
CREATE TABLE identity (id TEXT NOT NULL) STRICT;
INSERT INTO identity VALUES (lower(hex(randomblob(6))));
