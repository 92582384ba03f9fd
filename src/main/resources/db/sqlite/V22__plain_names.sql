-- Where in the minute each target's slots fall.
ALTER TABLE grids RENAME TO slot_phases;

-- The work that is given to remote probes. After start_by it is too late to begin any of a batch.
ALTER TABLE parcels RENAME TO assignment_batches;
ALTER TABLE assignment_batches RENAME COLUMN tickets TO assignments;
ALTER TABLE assignment_batches RENAME COLUMN useful_to TO start_by;
DROP INDEX parcels_waiting;
CREATE INDEX assignment_batches_waiting ON assignment_batches (probe, start_by);

-- The part of a monitor's status that changes with every check. The rest is in monitor_states.
ALTER TABLE monitor_pulses RENAME TO latest_checks;
DROP INDEX monitor_pulses_by_workspace;
CREATE INDEX latest_checks_by_workspace ON latest_checks (workspace);

-- The settings of the monitor's kind of check, whichever that is, as JSON.
ALTER TABLE monitors RENAME COLUMN http TO check_settings;

-- Until when a window's maintenance_spans have been written, and at which instance.monitors_revision.
ALTER TABLE maintenance_windows RENAME COLUMN laid_until TO spans_until;
ALTER TABLE maintenance_windows RENAME COLUMN for_monitors TO for_monitors_revision;

-- The outages and maintenance that subscribers were mailed about, and whose end they are still owed.
ALTER TABLE status_pages RENAME COLUMN told TO mailed_outages;

ALTER TABLE probes RENAME COLUMN rdns_why TO rdns_explanation;
