-- Times are milliseconds since 1970. `serial` is a table's own key; `id` is the one that users see.
-- Every row belongs to a workspace, except in the first group of tables: what they hold is a promise to
-- sites, and must be the same whichever workspace asks.

CREATE TABLE instance (
    id                INTEGER PRIMARY KEY CHECK (id = 1),
    key_proof         BLOB,
    contact           TEXT,
    public_url        TEXT,
    keys_revision     INTEGER NOT NULL DEFAULT 0,
    opt_outs_revision INTEGER NOT NULL DEFAULT 0,
    monitors_revision INTEGER NOT NULL DEFAULT 0,
    origins_revision  INTEGER NOT NULL DEFAULT 0,
    sequence          INTEGER NOT NULL DEFAULT 0,
    alive_wall        INTEGER,
    alive_steady      INTEGER,
    probe_offline     INTEGER NOT NULL DEFAULT 0
);
INSERT INTO instance (id) VALUES (1);

CREATE TABLE signing_keys (
    serial      INTEGER PRIMARY KEY,
    id          TEXT NOT NULL UNIQUE,
    sealed_seed BLOB,
    created_at  INTEGER NOT NULL,
    signs_from  INTEGER NOT NULL,
    signs_until INTEGER
);

CREATE TABLE opt_outs (
    serial       INTEGER PRIMARY KEY,
    id           TEXT NOT NULL UNIQUE,
    host         TEXT NOT NULL,
    place        TEXT NOT NULL,
    state        TEXT NOT NULL,
    note         TEXT,
    contact      TEXT,
    created_at   INTEGER NOT NULL,
    applies_at   INTEGER,
    applied_at   INTEGER,
    applied_by   TEXT,
    ended_at     INTEGER,
    ended_by     TEXT,
    ended_reason TEXT
);
CREATE UNIQUE INDEX opt_outs_live ON opt_outs (host, place) WHERE state IN ('requested', 'active');
CREATE INDEX opt_outs_by_state ON opt_outs (state, applies_at);

CREATE TABLE grids (
    target     TEXT PRIMARY KEY,
    first_slot INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE origins (
    origin     TEXT NOT NULL UNIQUE,
    revision   INTEGER NOT NULL,
    rules      TEXT NOT NULL,
    attempt    TEXT NOT NULL,
    read_at    INTEGER NOT NULL,
    reader     INTEGER NOT NULL,
    barred     INTEGER NOT NULL,
    verify_tls INTEGER NOT NULL,
    address    TEXT
);
CREATE INDEX origins_by_revision ON origins (revision);

CREATE TABLE robots_leases (
    origin     TEXT PRIMARY KEY,
    supersedes INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
);

-- Each second of the schedule is claimed once, by whichever server comes first.
CREATE TABLE claims (
    second INTEGER PRIMARY KEY
);

CREATE TABLE probes (
    serial          INTEGER PRIMARY KEY,
    id              TEXT NOT NULL UNIQUE,
    name            TEXT NOT NULL UNIQUE,
    token_digest    TEXT UNIQUE,
    networks        TEXT NOT NULL,
    lan             TEXT,
    seen_at         INTEGER,
    condition       TEXT NOT NULL,
    announced_down  INTEGER NOT NULL,
    address         TEXT,
    rdns            TEXT,
    rdns_why        TEXT,
    rdns_checked_at INTEGER
);

CREATE TABLE parcels (
    serial    INTEGER PRIMARY KEY AUTOINCREMENT,
    probe     INTEGER NOT NULL,
    useful_to INTEGER NOT NULL,
    taken     INTEGER NOT NULL,
    tickets   TEXT NOT NULL,
    reported  BLOB NOT NULL
);
CREATE INDEX parcels_waiting ON parcels (probe, useful_to);

CREATE TABLE workspaces (
    serial   INTEGER PRIMARY KEY AUTOINCREMENT,
    id       TEXT NOT NULL UNIQUE,
    name     TEXT NOT NULL,
    quota    INTEGER,
    networks TEXT NOT NULL,
    closed   INTEGER NOT NULL
);
INSERT INTO workspaces (id, name, networks, closed) VALUES ('wsp_main', 'Main', '', FALSE);

-- A person may belong to several workspaces, and so to none in particular.
CREATE TABLE users (
    serial        INTEGER PRIMARY KEY AUTOINCREMENT,
    id            TEXT NOT NULL UNIQUE,
    email         TEXT NOT NULL UNIQUE,
    password_hash TEXT,
    sso_subject   TEXT UNIQUE,
    administrator INTEGER NOT NULL,
    created_at    INTEGER NOT NULL
);

CREATE TABLE memberships (
    workspace INTEGER NOT NULL REFERENCES workspaces,
    account   INTEGER NOT NULL REFERENCES users,
    role      TEXT NOT NULL,
    PRIMARY KEY (account, workspace)
);

CREATE TABLE sessions (
    digest     TEXT PRIMARY KEY,
    id         TEXT NOT NULL UNIQUE,
    workspace  INTEGER NOT NULL REFERENCES workspaces,
    account    INTEGER NOT NULL REFERENCES users,
    client     TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
);

CREATE TABLE invitations (
    serial     INTEGER PRIMARY KEY AUTOINCREMENT,
    id         TEXT NOT NULL UNIQUE,
    workspace  INTEGER NOT NULL REFERENCES workspaces,
    digest     TEXT NOT NULL UNIQUE,
    email      TEXT NOT NULL,
    role       TEXT NOT NULL,
    expires_at INTEGER NOT NULL
);

CREATE TABLE tokens (
    serial     INTEGER PRIMARY KEY AUTOINCREMENT,
    id         TEXT NOT NULL UNIQUE,
    workspace  INTEGER NOT NULL REFERENCES workspaces,
    digest     TEXT NOT NULL UNIQUE,
    name       TEXT NOT NULL,
    role       TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    created_by TEXT NOT NULL
);

CREATE TABLE audit (
    serial    INTEGER PRIMARY KEY AUTOINCREMENT,
    workspace INTEGER NOT NULL REFERENCES workspaces,
    at        INTEGER NOT NULL,
    actor     TEXT NOT NULL,
    action    TEXT NOT NULL,
    subject   TEXT NOT NULL,
    detail    TEXT NOT NULL
);
CREATE INDEX audit_by_workspace ON audit (workspace, serial);

CREATE TABLE monitors (
    serial           INTEGER PRIMARY KEY,
    id               TEXT NOT NULL UNIQUE,
    workspace        INTEGER NOT NULL REFERENCES workspaces,
    life             TEXT NOT NULL,
    from_config      INTEGER NOT NULL,
    revision         INTEGER NOT NULL UNIQUE,
    name             TEXT NOT NULL,
    folded_name      TEXT NOT NULL,
    url              TEXT NOT NULL,
    interval_minutes INTEGER NOT NULL,
    confirm_after    INTEGER NOT NULL,
    http             TEXT NOT NULL,
    tags             TEXT NOT NULL,
    locations        TEXT NOT NULL,
    all_channels     INTEGER NOT NULL,
    paused           INTEGER NOT NULL,
    created_at       INTEGER NOT NULL
);
CREATE INDEX monitors_by_life ON monitors (life, workspace);

-- A monitor's standing is split by how often it changes: this part seldom, the pulse with every check.
CREATE TABLE monitor_states (
    monitor       INTEGER PRIMARY KEY REFERENCES monitors ON DELETE CASCADE,
    workspace     INTEGER NOT NULL,
    state         TEXT NOT NULL,
    reason        TEXT,
    since         INTEGER NOT NULL,
    failures      INTEGER NOT NULL,
    failing_since INTEGER,
    announced     TEXT NOT NULL,
    span_state    TEXT,
    span_from     INTEGER NOT NULL,
    doubt_from    INTEGER,
    warnings      TEXT,
    sightings     TEXT,
    message       TEXT,
    not_after     INTEGER
);

CREATE TABLE monitor_pulses (
    monitor    INTEGER PRIMARY KEY REFERENCES monitors ON DELETE CASCADE,
    workspace  INTEGER NOT NULL,
    shown      TEXT,
    partial    INTEGER NOT NULL,
    due_by     INTEGER,
    sequence   INTEGER NOT NULL,
    span_last  INTEGER NOT NULL,
    span_until INTEGER NOT NULL,
    checked_at INTEGER,
    outcome    TEXT,
    status     INTEGER,
    dns        INTEGER,
    connect    INTEGER,
    tls        INTEGER,
    first_byte INTEGER,
    total      INTEGER,
    finding    INTEGER NOT NULL
);

-- History is keyed by time first, so that writing appends and expiry cuts off one end.
CREATE TABLE results (
    tick       INTEGER NOT NULL,
    monitor    INTEGER NOT NULL,
    sequence   INTEGER NOT NULL,
    workspace  INTEGER NOT NULL,
    at         INTEGER NOT NULL,
    probe      INTEGER NOT NULL,
    outcome    INTEGER NOT NULL,
    finding    INTEGER NOT NULL,
    address    BLOB,
    dns        INTEGER NOT NULL,
    connect    INTEGER NOT NULL,
    tls        INTEGER NOT NULL,
    first_byte INTEGER NOT NULL,
    total      INTEGER NOT NULL,
    PRIMARY KEY (tick, monitor, sequence)
) WITHOUT ROWID;

CREATE TABLE findings (
    day         INTEGER NOT NULL,
    monitor     INTEGER NOT NULL,
    digest      INTEGER NOT NULL,
    workspace   INTEGER NOT NULL,
    url         TEXT NOT NULL,
    reason      TEXT,
    message     TEXT NOT NULL,
    status      INTEGER,
    location    TEXT,
    subject     TEXT,
    issuer      TEXT,
    not_before  INTEGER,
    not_after   INTEGER,
    fingerprint TEXT,
    limited_by  TEXT,
    chain       TEXT,
    PRIMARY KEY (day, monitor, digest)
) WITHOUT ROWID;

CREATE TABLE result_blocks (
    hour      INTEGER NOT NULL,
    monitor   INTEGER NOT NULL,
    workspace INTEGER NOT NULL,
    data      BLOB NOT NULL,
    PRIMARY KEY (hour, monitor)
) WITHOUT ROWID;

CREATE TABLE hourly_summaries (
    hour      INTEGER NOT NULL,
    monitor   INTEGER NOT NULL,
    workspace INTEGER NOT NULL,
    data      BLOB NOT NULL,
    PRIMARY KEY (hour, monitor)
) WITHOUT ROWID;

CREATE TABLE daily_summaries (
    day       INTEGER NOT NULL,
    monitor   INTEGER NOT NULL,
    workspace INTEGER NOT NULL,
    data      BLOB NOT NULL,
    PRIMARY KEY (day, monitor)
) WITHOUT ROWID;

CREATE TABLE spans (
    monitor    INTEGER NOT NULL,
    state      TEXT NOT NULL,
    ended_at   INTEGER NOT NULL,
    started_at INTEGER NOT NULL,
    workspace  INTEGER NOT NULL,
    PRIMARY KEY (monitor, state, ended_at, started_at)
) WITHOUT ROWID;
CREATE INDEX spans_by_end ON spans (ended_at);

CREATE TABLE incidents (
    serial     INTEGER PRIMARY KEY,
    id         TEXT NOT NULL UNIQUE,
    workspace  INTEGER NOT NULL,
    monitor    INTEGER NOT NULL,
    started_at INTEGER NOT NULL,
    ended_at   INTEGER,
    reason     TEXT NOT NULL,
    message    TEXT NOT NULL
);
CREATE INDEX incidents_by_monitor ON incidents (monitor, ended_at);
CREATE INDEX incidents_by_workspace ON incidents (workspace);
CREATE INDEX incidents_by_end ON incidents (ended_at);

CREATE TABLE channels (
    serial          INTEGER PRIMARY KEY AUTOINCREMENT,
    id              TEXT NOT NULL UNIQUE,
    workspace       INTEGER NOT NULL REFERENCES workspaces,
    name            TEXT NOT NULL,
    type            TEXT NOT NULL,
    sealed_settings BLOB NOT NULL,
    from_config     INTEGER NOT NULL
);

CREATE TABLE channel_routes (
    monitor   INTEGER NOT NULL REFERENCES monitors ON DELETE CASCADE,
    channel   INTEGER NOT NULL REFERENCES channels,
    workspace INTEGER NOT NULL,
    PRIMARY KEY (monitor, channel)
) WITHOUT ROWID;
CREATE INDEX channel_routes_by_channel ON channel_routes (channel);

CREATE TABLE events (
    serial    INTEGER PRIMARY KEY AUTOINCREMENT,
    id        TEXT NOT NULL UNIQUE,
    workspace INTEGER NOT NULL,
    type      TEXT NOT NULL,
    at        INTEGER NOT NULL,
    body      TEXT NOT NULL
);
CREATE INDEX events_by_time ON events (at);

CREATE TABLE deliveries (
    serial      INTEGER PRIMARY KEY AUTOINCREMENT,
    id          TEXT NOT NULL UNIQUE,
    workspace   INTEGER NOT NULL,
    event       INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    channel     INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    state       TEXT NOT NULL,
    sender      TEXT,
    attempts    INTEGER NOT NULL DEFAULT 0,
    give_up_at  INTEGER NOT NULL,
    tried_at    INTEGER,
    status      INTEGER,
    error       TEXT
);
CREATE INDEX deliveries_queue ON deliveries (channel, state, serial);
CREATE INDEX deliveries_by_event ON deliveries (event);
CREATE INDEX deliveries_by_workspace ON deliveries (workspace);
