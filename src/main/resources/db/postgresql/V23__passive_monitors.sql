-- The monitors of passive kinds, such as heartbeats and domains.
ALTER TABLE unscheduled_monitors RENAME TO passive_monitors;
ALTER INDEX unscheduled_monitors_pkey RENAME TO passive_monitors_pkey;
ALTER INDEX unscheduled_monitors_due RENAME TO passive_monitors_due;
ALTER INDEX unscheduled_monitors_url RENAME TO passive_monitors_url;
ALTER TABLE passive_monitors RENAME CONSTRAINT unscheduled_monitors_monitor_fkey TO passive_monitors_monitor_fkey;
