-- A copy of the document's hash, so that a page whose document is damaged does not lose its password.
ALTER TABLE status_pages ADD COLUMN password_hash TEXT;
UPDATE status_pages SET password_hash = document ->> '$.password_hash' WHERE json_valid(document);
