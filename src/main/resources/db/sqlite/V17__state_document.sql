-- The part of a monitor's state that only a monitor in trouble has, and that no query reads, becomes one JSON document.
ALTER TABLE monitor_states ADD COLUMN document TEXT;
ALTER TABLE monitor_states ADD COLUMN warned INTEGER NOT NULL DEFAULT FALSE;

-- The lists were stored an item a line, with spaces between its fields. A damaged line is left out.
CREATE TEMP TABLE state_items AS
SELECT monitor, list, line.key AS position, '[' || replace(json_quote(line.value), ' ', '","') || ']' AS words
FROM (SELECT monitor, 'locations' AS list, sightings AS lines FROM monitor_states
      UNION ALL SELECT monitor, 'addresses', address_sightings FROM monitor_states
      UNION ALL SELECT monitor, 'warnings', warnings FROM monitor_states
      UNION ALL SELECT monitor, 'outages', replace(outages, ' ', char(10)) FROM monitor_states),
    json_each('[' || replace(json_quote(replace(CAST(lines AS TEXT), '\', '')), '\n', '","') || ']') line
WHERE lines IS NOT NULL;

CREATE TEMP TABLE state_lists (monitor INTEGER, list TEXT, items TEXT, PRIMARY KEY (monitor, list));
INSERT INTO state_lists
SELECT monitor, list, json_group_array(json(CASE list
    WHEN 'outages' THEN CAST(round(unixepoch(words ->> 0, 'subsec') * 1000) AS INTEGER)
    WHEN 'warnings' THEN json_object(
        'fingerprint', words ->> 0, 'not_after', CAST(words ->> 1 AS INTEGER), 'days', CAST(words ->> 2 AS INTEGER),
        'renewed', json(iif(words ->> 3 = 'true', 'true', 'false')),
        'holders', json((SELECT json_group_array(json_object(
            'address', substr(value, 1, instr(value, '@') - 1), 'probe', substr(value, instr(value, '@') + 1)))
            FROM json_each(words) WHERE key >= 4)))
    ELSE json_object(
        'place', words ->> 0, 'probe', words ->> 1, 'last', CAST(words ->> 2 AS INTEGER), 'failures', CAST(words ->> 3 AS INTEGER),
        'in_row', json(iif(words ->> 4 = 'true', 'true', 'false')), 'contradicted', json(iif(words ->> 5 = 'true', 'true', 'false')),
        'confirmed', json(iif(words ->> 6 = 'true', 'true', 'false')))
    END) ORDER BY position)
FROM state_items
WHERE CASE list WHEN 'outages' THEN unixepoch(words ->> 0) IS NOT NULL
    WHEN 'warnings' THEN json_array_length(words) >= 4 ELSE json_array_length(words) = 7 END
GROUP BY monitor, list;

UPDATE monitor_states AS s SET warned = monitor IN (SELECT monitor FROM state_lists WHERE list = 'warnings'), document = json_object(
    'version', 1, 'failures', CAST(failures AS INTEGER), 'failing_since', CAST(failing_since AS INTEGER), 'unconfirmed_from', CAST(doubt_from AS INTEGER),
    'pattern', json_object(
        'locations', json_object('failing', json(COALESCE((SELECT items FROM state_lists WHERE monitor = s.monitor AND list = 'locations'), '[]'))),
        'addresses', json_object('failing', json(COALESCE((SELECT items FROM state_lists WHERE monitor = s.monitor AND list = 'addresses'), '[]'))),
        'recent', json_object('failures', CAST(recent_failures AS INTEGER), 'intermittent', json(iif(intermittent, 'true', 'false'))),
        'partial_since', CAST(partial_since AS INTEGER)),
    'speed', json_object('streak', CAST(slow_streak AS INTEGER), 'since', CAST(slow_since AS INTEGER), 'confirmed', json(iif(slow, 'true', 'false'))),
    'outages', json(COALESCE((SELECT items FROM state_lists WHERE monitor = s.monitor AND list = 'outages'), '[]')),
    'warnings', json(COALESCE((SELECT items FROM state_lists WHERE monitor = s.monitor AND list = 'warnings'), '[]')),
    'latest_reason', CAST(latest_reason AS TEXT), 'redirect_location', CAST(location AS TEXT))
WHERE failures <> 0 OR recent_failures <> 0 OR slow_streak <> 0 OR slow OR intermittent
    OR COALESCE(failing_since, doubt_from, partial_since, slow_since, latest_reason, location) IS NOT NULL
    OR monitor IN (SELECT monitor FROM state_lists);

DROP TABLE state_items;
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
