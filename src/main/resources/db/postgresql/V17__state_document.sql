-- The part of a monitor's state that only a monitor in trouble has, and that no query reads, becomes one JSON document.
ALTER TABLE monitor_states ADD COLUMN document TEXT;
ALTER TABLE monitor_states ADD COLUMN warned BOOLEAN NOT NULL DEFAULT FALSE;

-- The lists were stored an item a line, with spaces between its fields. A damaged line is left out.
CREATE TEMP TABLE state_lists AS
SELECT monitor, list, json_agg(CASE list
    WHEN 'outages' THEN to_json(line)
    WHEN 'warnings' THEN json_build_object(
        'fingerprint', words[1], 'not_after', CAST(words[2] AS BIGINT), 'days', CAST(words[3] AS INT), 'renewed', words[4] = 'true',
        'holders', (SELECT COALESCE(json_agg(json_build_object('address', split_part(holder, '@', 1), 'probe', split_part(holder, '@', 2))), '[]')
            FROM unnest(words[5:]) holder))
    ELSE json_build_object(
        'place', words[1], 'probe', words[2], 'last', CAST(words[3] AS BIGINT), 'failures', CAST(words[4] AS INT),
        'in_row', words[5] = 'true', 'contradicted', words[6] = 'true', 'confirmed', words[7] = 'true')
    END ORDER BY place) AS items
FROM monitor_states,
    LATERAL (VALUES
        ('locations', sightings, '^\S+ \S+ \d{1,18} \d{1,9}( \S+){3}$'),
        ('addresses', address_sightings, '^\S+ \S+ \d{1,18} \d{1,9}( \S+){3}$'),
        ('warnings', warnings, '^\S+ -?\d{1,18} \d{1,9} \S'),
        ('outages', replace(outages, ' ', chr(10)), '^\d{4}-\d\d-\d\dT\S+Z$')) stored (list, lines, form),
    unnest(string_to_array(lines, chr(10))) WITH ORDINALITY item (line, place),
    string_to_array(line, ' ') words
WHERE line ~ form
GROUP BY monitor, list;
ALTER TABLE state_lists ADD PRIMARY KEY (monitor, list);

UPDATE monitor_states AS s SET warned = EXISTS (SELECT 1 FROM state_lists WHERE monitor = s.monitor AND list = 'warnings'), document = CAST(json_build_object(
    'version', 1, 'failures', failures, 'failing_since', failing_since, 'unconfirmed_from', doubt_from,
    'pattern', json_build_object(
        'locations', json_build_object('failing', COALESCE((SELECT items FROM state_lists WHERE monitor = s.monitor AND list = 'locations'), '[]')),
        'addresses', json_build_object('failing', COALESCE((SELECT items FROM state_lists WHERE monitor = s.monitor AND list = 'addresses'), '[]')),
        'recent', json_build_object('failures', recent_failures, 'intermittent', intermittent),
        'partial_since', partial_since),
    'speed', json_build_object('streak', slow_streak, 'since', slow_since, 'confirmed', slow),
    'outages', COALESCE((SELECT items FROM state_lists WHERE monitor = s.monitor AND list = 'outages'), '[]'),
    'warnings', COALESCE((SELECT items FROM state_lists WHERE monitor = s.monitor AND list = 'warnings'), '[]'),
    'latest_reason', latest_reason, 'redirect_location', location) AS TEXT)
WHERE failures <> 0 OR recent_failures <> 0 OR slow_streak <> 0 OR slow OR intermittent
    OR COALESCE(failing_since, doubt_from, partial_since, slow_since) IS NOT NULL OR COALESCE(latest_reason, location) IS NOT NULL
    OR EXISTS (SELECT 1 FROM state_lists WHERE monitor = s.monitor);

DROP TABLE state_lists;

ALTER TABLE monitor_states DROP COLUMN failures;
ALTER TABLE monitor_states DROP COLUMN failing_since;
ALTER TABLE monitor_states DROP COLUMN doubt_from;
ALTER TABLE monitor_states DROP COLUMN sightings;
ALTER TABLE monitor_states DROP COLUMN address_sightings;
ALTER TABLE monitor_states DROP COLUMN recent_failures;
ALTER TABLE monitor_states DROP COLUMN intermittent;
ALTER TABLE monitor_states DROP COLUMN partial_since;
ALTER TABLE monitor_states DROP COLUMN slow;
ALTER TABLE monitor_states DROP COLUMN slow_streak;
ALTER TABLE monitor_states DROP COLUMN slow_since;
ALTER TABLE monitor_states DROP COLUMN outages;
ALTER TABLE monitor_states DROP COLUMN warnings;
ALTER TABLE monitor_states DROP COLUMN latest_reason;
ALTER TABLE monitor_states DROP COLUMN location;
