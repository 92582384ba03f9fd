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

    /** Each workspace's first domain in line for each suffix: those that someone has requested, then new ones, then the others that are due. */
    private static final String FIRST_IN_LINE = """
            SELECT url, workspace FROM (
              SELECT url, workspace, since, ROW_NUMBER() OVER (PARTITION BY workspace, suffix ORDER BY priority, since, url) AS place FROM (
                SELECT r.url, m.workspace, r.suffix, r.next_at AS since, CASE WHEN r.state IS NULL THEN 1 ELSE 2 END AS priority
                FROM registrations r JOIN passive_monitors u ON u.url = r.url JOIN monitors m ON m.serial = u.monitor
                WHERE (r.next_at <= :now OR r.next_at > :tooLate) AND u.due_at IS NOT NULL
                UNION ALL
                SELECT r.url, w.workspace, r.suffix, w.requested_at, 0
                FROM watched_domains w JOIN registrations r ON r.url = w.url
                WHERE w.requested_at > 0 AND (r.asked_at IS NULL OR ABS(r.asked_at - :now) >= :gap) AND EXISTS (
                  SELECT 1 FROM passive_monitors u JOIN monitors m ON m.serial = u.monitor
                  WHERE u.url = w.url AND u.due_at IS NOT NULL AND m.workspace = w.workspace)
              ) waiting
            ) line WHERE place = 1 ORDER BY since""";

    record DueDomain(String url, long workspace) {}

    List<DueDomain> firstInLine(Instant now) {
        return handle.createQuery(FIRST_IN_LINE)
                .bind("now", now.toEpochMilli())
                .bind("tooLate", now.plus(MAX_WAIT).toEpochMilli())
                .bind("gap", DomainLookup.MIN_GAP.toMillis())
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
                        "SELECT r.*, g.not_before FROM registrations r LEFT JOIN registries g ON g.host = r.server AND g.paused WHERE r.url "
                                + Dialect.of(handle).inTexts(),
                        Json.write(urls))
                .map((row, context) -> Map.entry(
                        row.getString("url"),
                        new DomainLookup(
                                Registration.decode(row.getString("state")),
                                Columns.instant(row, "next_at"),
                                Columns.instantOrNull(row, "asked_at"),
                                Columns.instantOrNull(row, "replied_at"),
                                Columns.instantOrNull(row, "not_before"))))
                .list());
    }

    DomainLookup get(String url, Instant now) {
        return byUrl(List.of(url)).getOrDefault(url, DomainLookup.unasked(now));
    }

    /** Takes the domain out of the line while its lookup is under way. */
    void beginLookup(String url, @Nullable String server, Instant now) {
        handle.execute(
                "UPDATE registrations SET server = ?, asked_at = ?, replied_at = NULL WHERE url = ?",
                server,
                now.toEpochMilli(),
                url);
        postpone(url, now.plus(DomainLookup.LEASE));
    }

    void save(String url, DomainLookup lookup) {
        handle.execute(
                "UPDATE registrations SET state = ?, next_at = ?, replied_at = ? WHERE url = ?",
                Json.STORED.writeValueAsString(lookup.registration()),
                lookup.nextAt().toEpochMilli(),
                Columns.millis(lookup.repliedAt()),
                url);
    }

    /** Also ends the requests for the domain, which would otherwise keep it in line. */
    void postpone(String url, Instant until) {
        new WatchedDomains(handle).endRequests(url);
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
