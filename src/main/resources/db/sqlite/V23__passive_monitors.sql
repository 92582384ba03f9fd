-- The monitors of passive kinds, such as heartbeats and domains.
ALTER TABLE unscheduled_monitors RENAME TO passive_monitors;
DROP INDEX unscheduled_monitors_due;
DROP INDEX unscheduled_monitors_url;
CREATE INDEX passive_monitors_due ON passive_monitors (kind, due_at);
CREATE INDEX passive_monitors_url ON passive_monitors (url);
