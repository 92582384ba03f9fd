-- Each server's run, until a later server has seen whether its end left a gap to announce.
CREATE TABLE server_runs (
    id         TEXT PRIMARY KEY,
    started_at BIGINT NOT NULL,
    alive_at   BIGINT NOT NULL,
    stopped    BOOLEAN NOT NULL
);
