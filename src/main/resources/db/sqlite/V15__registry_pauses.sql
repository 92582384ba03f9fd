-- Whether not_before is the end of a pause that the registry asked for, rather than of the usual gap between questions.
ALTER TABLE registries ADD COLUMN paused INTEGER NOT NULL DEFAULT TRUE;
