package com.vitrinaengine.monitors;

import com.google.common.collect.Comparators;
import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.check.Result;
import com.vitrinaengine.core.state.State;
import com.vitrinaengine.core.state.Timeline;
import com.vitrinaengine.core.state.Uptime;
import com.vitrinaengine.history.Results;
import com.vitrinaengine.history.Series;
import com.vitrinaengine.history.Spans;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Dialect;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Page;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Looking at monitors and their past. */
public final class Catalogue {
    private final Database database;
    private final Time time;

    /**
     * @param text occurs in the name or the URL, in any letter case
     * @param partial only those that are up but fail from some location
     */
    public record Filter(
            Set<State> states,
            @Nullable String tag,
            @Nullable String text,
            boolean archived,
            boolean partial) {
        public static final Filter PARTIAL = new Filter(Set.of(), null, null, false, true);

        public static Filter inState(State... states) {
            return new Filter(Set.of(states), null, null, false, false);
        }
    }

    public Catalogue(Database database, Time time) {
        this.database = database;
        this.time = time;
    }

    public Watched get(long workspace, String id) {
        return database.read(handle -> MonitorRows.get(handle, workspace, id));
    }

    /** In the order in which they were added. */
    public Page<Watched> list(long workspace, Filter filter, @Nullable String cursor) {
        Map<String, @Nullable Object> values = values(workspace, filter);

        return database.read(handle -> Page.of(
                handle.createQuery(MonitorRows.selectWatched(handle) + where(handle, filter)
                                + " AND m.serial > :after ORDER BY m.serial LIMIT :limit")
                        .bindMap(values)
                        .bind("after", Page.position(cursor, 0))
                        .bind("limit", Page.SIZE + 1)
                        .map((row, context) -> MonitorRows.watched(row))
                        .list(),
                handle.createQuery("SELECT COUNT(*) FROM monitors m" + where(handle, filter))
                        .bindMap(values)
                        .mapTo(long.class)
                        .one(),
                watched -> watched.monitor().serial()));
    }

    /** All that match, without holding them all. */
    public void forEach(long workspace, Filter filter, Consumer<Watched> visitor) {
        database.read(handle -> handle.createQuery(MonitorRows.selectWatched(handle) + where(handle, filter))
                .setFetchSize(1000)
                .bindMap(values(workspace, filter))
                .map((row, context) -> MonitorRows.watched(row))
                .forEachWithCount(visitor));
    }

    private Map<String, @Nullable Object> values(long workspace, Filter filter) {
        return Json.object(
                "workspace",
                workspace,
                "life",
                filter.archived() ? "archived" : "active",
                "now",
                time.now().toEpochMilli(),
                "tag",
                filter.tag() == null ? null : Text.clean(filter.tag(), 500),
                "text",
                filter.text() == null
                        ? null
                        : "%"
                                + Text.clean(filter.text(), 8000)
                                        .toLowerCase(Locale.ROOT)
                                        .replaceAll("[%_!]", "!$0") + "%");
    }

    private static String where(Handle handle, Filter filter) {
        List<String> conditions = new ArrayList<>(List.of("m.life = :life AND m.workspace = :workspace"));
        if (!filter.states().isEmpty()) {
            conditions.add("m.serial IN (SELECT p.monitor FROM monitor_pulses p WHERE " + StatusRows.STATE
                    + filter.states().stream()
                            .map(Text::code)
                            .sorted()
                            .collect(Collectors.joining("', '", " IN ('", "'))")));
        }
        if (filter.tag() != null) {
            conditions.add("m.tags <> '[]' AND " + Dialect.of(handle).holds("m.tags", ":tag"));
        }
        if (filter.partial()) {
            conditions.add("m.serial IN (SELECT p.monitor FROM monitor_pulses p WHERE p.partial AND p.due_by >= :now)");
        }
        if (filter.text() != null) {
            conditions.add("(m.folded_name LIKE :text ESCAPE '!' OR lower(m.url) LIKE :text ESCAPE '!')");
        }
        return " WHERE " + String.join(" AND ", conditions);
    }

    public Multiset<State> countByState(long workspace) {
        Multiset<State> counts = EnumMultiset.create(State.class);
        database.read(handle -> handle.createQuery(
                                "SELECT " + StatusRows.STATE
                                        + " AS state, COUNT(*) AS count FROM monitor_pulses p WHERE p.workspace = :workspace AND p.shown IS NOT NULL GROUP BY 1")
                        .bind("now", time.now().toEpochMilli())
                        .bind("workspace", workspace)
                        .map((row, context) -> Map.entry(Columns.code(row, "state", State.class), row.getInt("count")))
                        .list())
                .forEach(count -> counts.add(count.getKey(), count.getValue()));
        return counts;
    }

    public long countFromConfig(long workspace) {
        return database.read(handle -> handle.select(
                        "SELECT COUNT(*) FROM monitors WHERE life = 'active' AND workspace = ? AND from_config",
                        workspace)
                .mapTo(long.class)
                .one());
    }

    /** The number of the latest change to any monitor. */
    public long revision(Handle handle) {
        return handle.select("SELECT monitors_revision FROM instance")
                .mapTo(long.class)
                .one();
    }

    /** Monitors of every workspace and life that changed after a revision, oldest change first. */
    public List<Watched> changedSince(long revision, int limit) {
        return database.read(handle -> handle.select(
                        MonitorRows.selectWatched(handle) + "WHERE m.revision > ? ORDER BY m.revision LIMIT ?",
                        revision,
                        limit)
                .map((row, context) -> MonitorRows.watched(row))
                .list());
    }

    public Page<Result> results(Monitor monitor, @Nullable String cursor) {
        return database.read(handle -> Results.page(handle, monitor.serial(), cursor));
    }

    public Series series(Monitor monitor, Instant from, Instant to, Series.Step step, @Nullable String location) {
        return database.read(handle -> Series.read(handle, monitor.serial(), from, to, step, location));
    }

    /** Time that has not come yet is left out of the range. */
    public Uptime uptime(Monitor monitor, Instant from, Instant to) {
        Instant now = time.now().truncatedTo(ChronoUnit.MILLIS);
        return database.read(handle -> {
            // Read again, so that the open span and the closed ones come from one snapshot.
            Timeline timeline = MonitorRows.get(handle, monitor.workspace(), monitor.id())
                    .status()
                    .standing()
                    .timeline();
            return Spans.uptime(
                    handle,
                    monitor.serial(),
                    timeline.openSpan(now),
                    from,
                    Comparators.max(from, Comparators.min(to, now)));
        });
    }
}
