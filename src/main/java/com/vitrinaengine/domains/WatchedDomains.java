package com.vitrinaengine.domains;

import com.google.common.collect.ImmutableMap;
import com.vitrinaengine.monitors.Monitor;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Dialect;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Rows;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The SQL of the table watched_domains, with a row for each domain that a workspace watches or has watched. */
record WatchedDomains(Handle handle) {
    record Key(long workspace, String url) {
        static Key of(Monitor monitor) {
            return new Key(monitor.workspace(), monitor.spec().url().toString());
        }
    }

    /**
     * @param requested whether someone waits for the registry to be asked again
     * @param confirmedUntil the registry's date when someone last confirmed a renewal
     * @param confirmedRegistration the date of the latest new registration that someone confirmed as the owner's
     */
    record Watch(
            boolean requested,
            @Nullable Instant confirmedUntil,
            @Nullable Instant confirmedRegistration) {
        static final Watch NEW = new Watch(false, null, null);
    }

    void addMissing(Collection<Key> keys) {
        Rows.write(
                handle,
                "INSERT INTO watched_domains (workspace, url) VALUES (?, ?) ON CONFLICT DO NOTHING",
                keys,
                key -> Rows.of(key.workspace(), key.url()));
    }

    /** The rows of these domains, in all workspaces. */
    Map<Key, Watch> byUrl(List<String> urls) {
        return ImmutableMap.copyOf(handle.select(
                        "SELECT * FROM watched_domains WHERE url "
                                + Dialect.of(handle).inTexts(),
                        Json.write(urls))
                .map((row, context) -> Map.entry(
                        new Key(row.getLong("workspace"), row.getString("url")),
                        new Watch(
                                Columns.instantOrNull(row, "requested_at") != null,
                                Columns.instantOrNull(row, "confirmed_until"),
                                Columns.instantOrNull(row, "confirmed_registration"))))
                .list());
    }

    Watch get(Key key) {
        return byUrl(List.of(key.url())).getOrDefault(key, Watch.NEW);
    }

    /** A second request keeps the first one's place in line. */
    void request(Key key, Instant now) {
        addMissing(List.of(key));
        handle.execute(
                "UPDATE watched_domains SET requested_at = COALESCE(requested_at, ?) WHERE workspace = ? AND url = ?",
                now.toEpochMilli(),
                key.workspace(),
                key.url());
    }

    /** One lookup serves the requests of all workspaces. */
    void endRequests(String url) {
        handle.execute("UPDATE watched_domains SET requested_at = NULL WHERE url = ? AND requested_at > 0", url);
    }

    void confirm(Key key, Instant until) {
        addMissing(List.of(key));
        handle.execute(
                "UPDATE watched_domains SET confirmed_until = ? WHERE workspace = ? AND url = ?",
                until.toEpochMilli(),
                key.workspace(),
                key.url());
    }

    void confirmRegistration(Key key, Instant registeredAt) {
        addMissing(List.of(key));
        handle.execute(
                "UPDATE watched_domains SET confirmed_registration = ? WHERE workspace = ? AND url = ?",
                registeredAt.toEpochMilli(),
                key.workspace(),
                key.url());
    }

    /** The URLs of the workspace's domain monitors, paused ones included. */
    Set<String> watchedNow(long workspace) {
        return handle.select(
                        "SELECT u.url FROM passive_monitors u JOIN monitors m ON m.serial = u.monitor WHERE u.kind = ? AND m.workspace = ? AND m.life = 'active'",
                        DomainCheck.ID,
                        workspace)
                .mapTo(String.class)
                .set();
    }

    /** Also the URLs of domain monitors that were deleted, erased or removed from the config file. */
    Set<String> watchedEver(long workspace) {
        return handle.select(
                        "SELECT url FROM watched_domains WHERE workspace = ? UNION SELECT u.url FROM passive_monitors u JOIN monitors m ON m.serial = u.monitor WHERE u.kind = ? AND m.workspace = ?",
                        workspace,
                        DomainCheck.ID,
                        workspace)
                .mapTo(String.class)
                .set();
    }
}
