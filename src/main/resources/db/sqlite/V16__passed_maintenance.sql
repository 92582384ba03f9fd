-- Whether the span's end has been reached. It then holds no new alerts, even if the clock is stepped back into it.
ALTER TABLE maintenance_spans ADD COLUMN passed INTEGER NOT NULL DEFAULT FALSE;
CREATE INDEX maintenance_spans_not_passed ON maintenance_spans (ended_at) WHERE NOT passed;
