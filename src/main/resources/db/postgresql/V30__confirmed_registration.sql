-- The date of the latest new registration of the domain that someone in the workspace confirmed as its owner's.
ALTER TABLE watched_domains ADD COLUMN confirmed_registration BIGINT;
