-- A copy of the document's hash, so that a page whose document is damaged does not lose its password.
-- A cast to JSON would fail on a document that is damaged already.
ALTER TABLE status_pages ADD COLUMN password_hash TEXT;
UPDATE status_pages SET password_hash = substring(document FROM '"password_hash" ?: ?"([^"]+)"');
