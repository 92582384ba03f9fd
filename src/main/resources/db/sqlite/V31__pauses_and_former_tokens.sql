-- When a passive monitor was last paused, deleted or archived. Null if that is not known.
ALTER TABLE passive_monitors ADD COLUMN paused_at INTEGER;

-- The other tokens by which an import knows a heartbeat: those that were replaced, and those that its file gave.
-- No signal is taken for them.
CREATE TABLE former_tokens (
    monitor      INTEGER NOT NULL REFERENCES passive_monitors (monitor) ON DELETE CASCADE,
    token_digest TEXT NOT NULL,
    workspace    INTEGER NOT NULL,
    PRIMARY KEY (monitor, token_digest)
) WITHOUT ROWID;
