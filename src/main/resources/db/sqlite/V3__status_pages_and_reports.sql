
-- The revision rises with every change to what the page shows, which is how other servers drop their copy.
-- "told" lists the services that subscribers last heard were down.
CREATE TABLE status_pages (
    serial      INTEGER PRIMARY KEY AUTOINCREMENT,
    id          TEXT NOT NULL UNIQUE,
    workspace   INTEGER NOT NULL REFERENCES workspaces,
    from_config INTEGER NOT NULL,
    revision    INTEGER NOT NULL,
    document    TEXT NOT NULL,
    slug        TEXT UNIQUE,
    domain      TEXT UNIQUE,
    logo_type   TEXT,
    logo        BLOB,
    told        TEXT NOT NULL DEFAULT ''
);

-- Incidents as the team writes them for the public.
CREATE TABLE status_incidents (
    serial      INTEGER PRIMARY KEY AUTOINCREMENT,
    id          TEXT NOT NULL UNIQUE,
    workspace   INTEGER NOT NULL,
    page        INTEGER NOT NULL REFERENCES status_pages ON DELETE CASCADE,
    title       TEXT NOT NULL,
    impact      TEXT NOT NULL,
    resolved_at INTEGER
);
CREATE INDEX status_incidents_by_page ON status_incidents (page, serial);

CREATE TABLE status_updates (
    serial    INTEGER PRIMARY KEY AUTOINCREMENT,
    id        TEXT NOT NULL UNIQUE,
    workspace INTEGER NOT NULL,
    incident  INTEGER NOT NULL REFERENCES status_incidents ON DELETE CASCADE,
    at        INTEGER NOT NULL,
    status    TEXT NOT NULL,
    message   TEXT NOT NULL
);
CREATE INDEX status_updates_by_incident ON status_updates (incident, serial);

CREATE TABLE subscribers (
    serial    INTEGER PRIMARY KEY AUTOINCREMENT,
    id        TEXT NOT NULL UNIQUE,
    workspace INTEGER NOT NULL,
    page      INTEGER NOT NULL REFERENCES status_pages ON DELETE CASCADE,
    email     TEXT NOT NULL,
    asked_at  INTEGER NOT NULL,
    confirmed INTEGER NOT NULL,
    UNIQUE (page, email)
);

-- "sent_month" is the latest month that has been dealt with, like 2027-01; "problem" says why it was not sent.
CREATE TABLE report_schedules (
    serial      INTEGER PRIMARY KEY AUTOINCREMENT,
    id          TEXT NOT NULL UNIQUE,
    workspace   INTEGER NOT NULL REFERENCES workspaces,
    from_config INTEGER NOT NULL,
    revision    INTEGER NOT NULL,
    document    TEXT NOT NULL,
    sent_month  TEXT,
    problem     TEXT
);

-- The e-mail channel through which a status page or a report schedule, named by its id, sends.
CREATE TABLE mail_routes (
    owner     TEXT PRIMARY KEY,
    channel   INTEGER NOT NULL REFERENCES channels,
    workspace INTEGER NOT NULL
);

-- Mail that is no alert, and so must never stand in an alert's way. "about" is a subscriber's id, or null for a report.
CREATE TABLE outbox (
    serial     INTEGER PRIMARY KEY AUTOINCREMENT,
    workspace  INTEGER NOT NULL,
    owner      TEXT NOT NULL REFERENCES mail_routes ON DELETE CASCADE,
    about      TEXT REFERENCES subscribers (id) ON DELETE CASCADE,
    mail       TEXT NOT NULL,
    attempts   INTEGER NOT NULL DEFAULT 0,
    not_before INTEGER NOT NULL,
    give_up_at INTEGER NOT NULL
);
CREATE INDEX outbox_by_owner ON outbox (owner, not_before);
CREATE INDEX outbox_by_subscriber ON outbox (about);
