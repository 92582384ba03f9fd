-- The latest lookup of a domain: the RDAP server that was asked, and when the lookup began and ended.
ALTER TABLE registrations ADD COLUMN server TEXT;
ALTER TABLE registrations ADD COLUMN asked_at BIGINT;
ALTER TABLE registrations ADD COLUMN replied_at BIGINT;

-- Each domain that a workspace watches or has watched. The row outlives the monitor, so that the domain is not added again unasked.
-- requested_at is set while someone waits for a new lookup; confirmed_until is the registry's date when someone confirmed a renewal.
CREATE TABLE watched_domains (
    url             TEXT NOT NULL,
    workspace       BIGINT NOT NULL REFERENCES workspaces (serial),
    requested_at    BIGINT,
    confirmed_until BIGINT,
    PRIMARY KEY (url, workspace)
);
CREATE INDEX watched_domains_requested ON watched_domains (requested_at);

INSERT INTO watched_domains (url, workspace)
SELECT DISTINCT u.url, m.workspace FROM passive_monitors u JOIN monitors m ON m.serial = u.monitor WHERE u.kind = 'domain';

-- A name that its registry does not know is down only if it was once registered. For a stored 404, history tells whether it was.
UPDATE registrations SET state = REPLACE(state, '"NOT_REGISTERED"', '"GONE"')
WHERE state LIKE '%"NOT_REGISTERED"%' AND (
    EXISTS (
        SELECT 1 FROM passive_monitors u JOIN spans s ON s.monitor = u.monitor
        WHERE u.url = registrations.url AND s.state = 'up' AND s.ended_at > u.since)
    OR EXISTS (
        SELECT 1 FROM passive_monitors u JOIN incidents i ON i.monitor = u.monitor
        WHERE u.url = registrations.url AND COALESCE(i.ended_at, u.since + 1) > u.since
            AND i.reason = 'domain_expired' AND i.message NOT LIKE '%does%know%')
    OR url IN (SELECT url FROM findings WHERE domain_expiry IS NOT NULL AND COALESCE(reason, '') <> 'probe_fault'));
