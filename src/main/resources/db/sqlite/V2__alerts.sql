-- Who was told what, each attempt to tell them, and what makes alerts wait.

ALTER TABLE workspaces ADD COLUMN language TEXT NOT NULL DEFAULT 'en';
ALTER TABLE workspaces ADD COLUMN time_zone TEXT NOT NULL DEFAULT 'UTC';

ALTER TABLE monitors ADD COLUMN slow_after_millis INTEGER;
ALTER TABLE monitors ADD COLUMN parents TEXT NOT NULL DEFAULT '[]';

ALTER TABLE monitor_states ADD COLUMN announced_slow INTEGER NOT NULL DEFAULT FALSE;
ALTER TABLE monitor_states ADD COLUMN outages TEXT;
ALTER TABLE monitor_states ADD COLUMN unstable INTEGER NOT NULL DEFAULT FALSE;
ALTER TABLE monitor_states ADD COLUMN slow INTEGER NOT NULL DEFAULT FALSE;
ALTER TABLE monitor_states ADD COLUMN slow_streak INTEGER NOT NULL DEFAULT 0;
ALTER TABLE monitor_states ADD COLUMN slow_since INTEGER;

ALTER TABLE incidents ADD COLUMN acknowledged_at INTEGER;
ALTER TABLE incidents ADD COLUMN acknowledged_by TEXT;
ALTER TABLE incidents ADD COLUMN reclassified_reason TEXT;
ALTER TABLE incidents ADD COLUMN reclassified_by TEXT;
-- Each event looks up its monitor's latest incident, however many there have been.
CREATE INDEX incidents_in_order ON incidents (monitor, serial);

ALTER TABLE channels ADD COLUMN routing TEXT NOT NULL DEFAULT '{}';
ALTER TABLE channels ADD COLUMN failing_since INTEGER;
ALTER TABLE channels ADD COLUMN failure_announced INTEGER NOT NULL DEFAULT FALSE;
ALTER TABLE channels ADD COLUMN digest_at INTEGER;
UPDATE channels SET failing_since = (SELECT MAX(tried_at) FROM deliveries WHERE channel = channels.serial)
WHERE (SELECT error FROM deliveries WHERE channel = channels.serial AND tried_at IS NOT NULL ORDER BY tried_at DESC, serial DESC LIMIT 1) IS NOT NULL;

-- Deliveries that left together share a message, which is the serial of the first. A thread is the id of the event
-- with which a channel first heard of some trouble.
ALTER TABLE deliveries ADD COLUMN message INTEGER;
ALTER TABLE deliveries ADD COLUMN thread TEXT;
ALTER TABLE deliveries ADD COLUMN recovery INTEGER NOT NULL DEFAULT FALSE;
ALTER TABLE deliveries ADD COLUMN queued_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE deliveries ADD COLUMN not_before INTEGER;
UPDATE deliveries SET message = serial WHERE tried_at IS NOT NULL;
CREATE INDEX deliveries_by_message ON deliveries (message);
CREATE INDEX deliveries_by_thread ON deliveries (thread, channel);

CREATE TABLE attempts (
    serial    INTEGER PRIMARY KEY AUTOINCREMENT,
    workspace INTEGER NOT NULL,
    message   INTEGER NOT NULL,
    at        INTEGER NOT NULL,
    status    INTEGER,
    error     TEXT
);
CREATE INDEX attempts_by_message ON attempts (message, serial);
CREATE INDEX attempts_by_time ON attempts (at);
INSERT INTO attempts (workspace, message, at, status, error)
SELECT workspace, serial, tried_at, status, error FROM deliveries WHERE tried_at IS NOT NULL;

-- Trouble that a channel has heard of and whose end it has not, or that it will hear of at due_at.
CREATE TABLE threads (
    subject   TEXT NOT NULL,
    topic     TEXT NOT NULL,
    channel   INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    workspace INTEGER NOT NULL,
    thread    TEXT NOT NULL,
    heard     INTEGER NOT NULL,
    due_at    INTEGER,
    PRIMARY KEY (subject, topic, channel)
);
CREATE INDEX threads_due ON threads (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX threads_by_channel ON threads (channel);
INSERT INTO threads (subject, topic, channel, workspace, thread, heard)
SELECT m.id, t.topic, c.serial, m.workspace, m.id, TRUE
FROM monitors m JOIN monitor_states s ON s.monitor = m.serial JOIN channels c ON c.workspace = m.workspace
JOIN (SELECT 'outage' AS topic UNION ALL SELECT 'certificate') t
  ON (t.topic = 'outage' AND s.announced <> 'up') OR (t.topic = 'certificate' AND s.warnings LIKE '%false%')
WHERE m.all_channels OR c.serial IN (SELECT channel FROM channel_routes WHERE monitor = m.serial);
INSERT INTO threads (subject, topic, channel, workspace, thread, heard)
SELECT p.name, 'probe', c.serial, 1, p.name, TRUE
FROM (SELECT name FROM probes WHERE announced_down UNION SELECT 'local' FROM instance WHERE probe_offline) p
JOIN channels c ON c.workspace = 1;

-- The first six columns are those of every kind of definition.
CREATE TABLE maintenance_windows (
    serial       INTEGER PRIMARY KEY AUTOINCREMENT,
    id           TEXT NOT NULL UNIQUE,
    workspace    INTEGER NOT NULL REFERENCES workspaces,
    from_config  INTEGER NOT NULL,
    revision     INTEGER NOT NULL,
    document     TEXT NOT NULL,
    next_at      INTEGER,
    laid_until   INTEGER NOT NULL DEFAULT 0,
    for_monitors INTEGER NOT NULL DEFAULT 0
);

-- The time that each monitor has spent in maintenance, which no later change to a window or a tag rewrites.
-- The source is the id of a window, or of an incident that was reclassified.
CREATE TABLE maintenance_spans (
    monitor    INTEGER NOT NULL,
    ended_at   INTEGER NOT NULL,
    started_at INTEGER NOT NULL,
    source     TEXT NOT NULL,
    workspace  INTEGER NOT NULL
);
CREATE INDEX maintenance_spans_by_monitor ON maintenance_spans (monitor, ended_at);
CREATE INDEX maintenance_spans_by_source ON maintenance_spans (source, ended_at);
CREATE INDEX maintenance_spans_by_end ON maintenance_spans (ended_at);
