-- The latest runs of each heartbeat's job that are over. A run in progress is in heartbeats.state.
CREATE TABLE heartbeat_runs (
    monitor       INTEGER NOT NULL REFERENCES passive_monitors (monitor) ON DELETE CASCADE,
    number        INTEGER NOT NULL,
    workspace     INTEGER NOT NULL,
    outcome       TEXT NOT NULL,
    started_at    INTEGER,
    ended_at      INTEGER,
    length_micros INTEGER,
    exit_status   INTEGER,
    failure       TEXT,
    PRIMARY KEY (monitor, number)
) WITHOUT ROWID;
