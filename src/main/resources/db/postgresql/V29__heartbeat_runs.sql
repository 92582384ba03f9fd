-- The latest runs of each heartbeat's job that are over. A run in progress is in heartbeats.state.
CREATE TABLE heartbeat_runs (
    monitor       BIGINT NOT NULL REFERENCES passive_monitors (monitor) ON DELETE CASCADE,
    number        BIGINT NOT NULL,
    workspace     BIGINT NOT NULL,
    outcome       TEXT NOT NULL,
    started_at    BIGINT,
    ended_at      BIGINT,
    length_micros BIGINT,
    exit_status   INTEGER,
    failure       TEXT,
    PRIMARY KEY (monitor, number)
);
