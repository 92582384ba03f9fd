-- A monitor has one expiry, of its certificate or of its domain.
ALTER TABLE monitor_states RENAME COLUMN not_after TO expires_at;
ALTER TABLE monitor_states ADD COLUMN expiry_subject TEXT;
UPDATE monitor_states SET expiry_subject = CASE WHEN expires_at IS NULL THEN 'domain' ELSE 'certificate' END,
    expires_at = COALESCE(expires_at, domain_expiry)
WHERE expires_at IS NOT NULL OR domain_expiry IS NOT NULL;
ALTER TABLE monitor_states DROP COLUMN domain_expiry;

-- A warning names its subject. A warning about a domain had a made-up fingerprint, which began with "domain-".
UPDATE monitor_states SET document = json_set(document, '$.warnings', json((
    SELECT json_group_array(json(iif(value ->> 'fingerprint' LIKE 'domain-%',
        json_set(json_remove(value, '$.fingerprint'), '$.subject', 'domain'),
        json_set(value, '$.subject', 'certificate'))) ORDER BY key)
    FROM json_each(document, '$.warnings'))))
WHERE warned AND json_valid(document);
