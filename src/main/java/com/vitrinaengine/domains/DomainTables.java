package com.vitrinaengine.domains;

import static com.vitrinaengine.domains.DomainLookup.ASK_EVERY;

import com.google.common.collect.ImmutableMap;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Dialect;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Rows;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The SQL of the tables registrations, with a row for each domain, and registries, with a row for each RDAP server. */
record DomainTables(Handle handle) {
    /** No lookup or pause is ever this far ahead, so a later time was stored before the clock stepped back. */
    private static final Duration MAX_WAIT = ASK_EVERY.multipliedBy(2);

    /** Each workspace's first domain in line for each suffix, among those that some monitor is waiting for. */
    private static final String FIRST_IN_LINE = """
            SELECT url, workspace FROM (
              SELECT r.url, m.workspace, r.next_at,
                ROW_NUMBER() OVER (PARTITION BY m.workspace, r.suffix ORDER BY r.state IS NOT NULL, r.next_at, r.url) AS place
              FROM registrations r JOIN passive_monitors u ON u.url = r.url JOIN monitors m ON m.serial = u.monitor
              WHERE (r.next_at <= ? OR r.next_at > ?) AND u.due_at IS NOT NULL
            ) line WHERE place = 1 ORDER BY next_at""";

    record DueDomain(String url, long workspace) {}

    List<DueDomain> firstInLine(Instant now) {
        return handle.select(
                        FIRST_IN_LINE, now.toEpochMilli(), now.plus(MAX_WAIT).toEpochMilli())
                .map((row, context) -> new DueDomain(row.getString("url"), row.getLong("workspace")))
                .list();
    }

    /** A new domain is due from yesterday, so that a step back of the clock does not put its first lookup off. */
    void addMissing(List<String> urls, Instant now) {
        Rows.write(
                handle,
                "INSERT INTO registrations (url, suffix, next_at) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                urls,
                url -> Rows.of(
                        url,
                        DomainName.ofUrl(url).suffix(),
                        now.minus(ASK_EVERY).toEpochMilli()));
    }

    Map<String, DomainLookup> byUrl(List<String> urls) {
        return ImmutableMap.copyOf(handle.select(
                        "SELECT * FROM registrations WHERE url "
                                + Dialect.of(handle).inTexts(),
                        Json.write(urls))
                .map((row, context) -> Map.entry(
                        row.getString("url"),
                        new DomainLookup(Registration.decode(row.getString("state")), Columns.instant(row, "next_at"))))
                .list());
    }

    void save(String url, DomainLookup lookup) {
        handle.execute(
                "UPDATE registrations SET state = ?, next_at = ? WHERE url = ?",
                Json.STORED.writeValueAsString(lookup.registration()),
                lookup.nextAt().toEpochMilli(),
                url);
    }

    void postpone(String url, Instant until) {
        handle.execute("UPDATE registrations SET next_at = ? WHERE url = ?", until.toEpochMilli(), url);
    }

    /** Deletes the domains that no monitor names, once they could be asked about again anyway. */
    void deleteUnused(Instant now) {
        handle.execute(
                "DELETE FROM registrations WHERE next_at < ? AND NOT EXISTS (SELECT 1 FROM passive_monitors WHERE url = registrations.url)",
                now.toEpochMilli());
    }

    /** Returns false if the server was asked less than {@link Rdap#GAP} ago, or has asked for a pause that still lasts. */
    boolean takeTurn(String server, Instant now) {
        return handle.execute(
                        """
                        INSERT INTO registries (host, not_before, paused) VALUES (?, ?, FALSE)
                        ON CONFLICT (host) DO UPDATE SET not_before = excluded.not_before, paused = FALSE
                        WHERE registries.not_before <= ? OR registries.not_before > ? OR (NOT registries.paused AND registries.not_before > ?)""",
                        server,
                        now.plus(Rdap.GAP).toEpochMilli(),
                        now.toEpochMilli(),
                        now.plus(MAX_WAIT).toEpochMilli(),
                        // Without a pause, a turn that is over a minute away was stored before the clock stepped back.
                        now.plus(Duration.ofMinutes(1)).toEpochMilli())
                > 0;
    }

    void pause(@Nullable String server, Instant until) {
        handle.execute(
                "UPDATE registries SET not_before = ?, paused = TRUE WHERE host = ?", until.toEpochMilli(), server);
    }
}
