-- The codes of the warnings that channels have been told of, and of those that are open, between commas; NULL for none.
ALTER TABLE monitor_states ADD COLUMN announced_warnings TEXT;
ALTER TABLE monitor_states ADD COLUMN open_warnings TEXT;
-- When the newest open warning began.
ALTER TABLE monitor_states ADD COLUMN warning_since BIGINT;
CREATE INDEX monitor_states_with_warnings ON monitor_states (workspace, warning_since) WHERE open_warnings IS NOT NULL;
