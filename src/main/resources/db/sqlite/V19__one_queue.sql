-- Reports and subscribers' mail wait among the deliveries, in the state 'deferred'. A delivery without an event is
-- a mail that has never failed, and is not in the delivery log.
DROP INDEX deliveries_by_event;
ALTER TABLE deliveries RENAME COLUMN event TO required_event;
ALTER TABLE deliveries ADD COLUMN event INTEGER REFERENCES events ON DELETE CASCADE;
UPDATE deliveries SET event = required_event;
ALTER TABLE deliveries DROP COLUMN required_event;
CREATE INDEX deliveries_by_event ON deliveries (event);

-- The content of such mail. It goes with its owner or its subscriber, while its entry in the log stays.
CREATE TABLE mails (
    serial     INTEGER PRIMARY KEY AUTOINCREMENT,
    delivery   INTEGER NOT NULL UNIQUE REFERENCES deliveries ON DELETE CASCADE,
    workspace  INTEGER NOT NULL,
    owner      TEXT NOT NULL REFERENCES mail_routes ON DELETE CASCADE,
    subscriber TEXT REFERENCES subscribers (id) ON DELETE CASCADE,
    content    TEXT NOT NULL
);
CREATE INDEX mails_by_owner ON mails (owner, serial);
CREATE INDEX mails_by_subscriber ON mails (subscriber);

INSERT INTO deliveries (id, workspace, channel, recipient, state, give_up_at)
SELECT 'outbox_' || o.serial, o.workspace, r.channel, COALESCE(o.recipient, ''), 'deferred', o.give_up_at
FROM outbox o JOIN mail_routes r ON r.owner = o.owner WHERE o.delivery IS NULL ORDER BY o.serial;
UPDATE outbox SET delivery = (SELECT serial FROM deliveries WHERE id = 'outbox_' || outbox.serial) WHERE delivery IS NULL;
-- Mail is given up two days after it was queued.
UPDATE deliveries SET not_before = o.not_before, queued_at = o.give_up_at - 172800000 FROM outbox o WHERE o.delivery = deliveries.serial;
INSERT INTO mails (delivery, workspace, owner, subscriber, content)
SELECT delivery, workspace, owner, about, mail FROM outbox WHERE delivery IS NOT NULL ORDER BY serial;
DROP TABLE outbox;
