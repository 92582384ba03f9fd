-- Digests of the session, and of the rendering of the form, that a submission came from.
ALTER TABLE submissions ADD COLUMN session TEXT;
ALTER TABLE submissions ADD COLUMN rendering TEXT;
-- The workspace's latest audit entry when the submission ended. NULL once the session has sent another form.
ALTER TABLE submissions ADD COLUMN audit_serial BIGINT;
-- The digests of the values that a form which edits has saved.
ALTER TABLE submissions ADD COLUMN sealed_values BYTEA;
