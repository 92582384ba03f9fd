-- A JSON array of codes and messages; NULL for a result without a warning.
ALTER TABLE findings ADD COLUMN warnings TEXT;
