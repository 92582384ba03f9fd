package com.vitrinaengine.monitors;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.vitrinaengine.core.state.Period;
import com.vitrinaengine.monitors.status.StatusRows;
import com.vitrinaengine.store.Dialect;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;

/** The orders in which the list of monitors can be shown. Each puts first the monitors that most need attention. */
public enum MonitorOrder {
    ADDED("m.serial"),
    STATE(
            "CASE " + StatusRows.STATE
                    + " WHEN 'down' THEN 0 WHEN 'blocked' THEN 1 WHEN 'redirected' THEN 2 WHEN 'unknown' THEN 3"
                    + " WHEN 'up' THEN CASE WHEN p.partial THEN 4 WHEN s.open_warnings IS NOT NULL THEN 5 ELSE 7 END WHEN 'pending' THEN 6 ELSE 8 END, s.since DESC"),
    NAME("m.sort_name"),
    /** By the last day's uptime. Monitors without downtime follow by name. */
    UPTIME("m.sort_name"),
    LATENCY("CASE WHEN p.status IS NULL AND COALESCE(p.outcome, '') <> 'up' THEN -1 ELSE p.total END DESC"),
    EXPIRY("CASE WHEN p.shown NOT IN ('paused', 'blocked') THEN s.expires_at END NULLS LAST");

    private static final Duration DAY = Duration.ofDays(1);

    /** At most this many monitors with an incident in the last day are ranked by uptime. */
    private static final int MAX_RANKED = 20_000;

    private final String columns;

    MonitorOrder(String columns) {
        this.columns = columns;
    }

    /** Only serials are sorted, and whole rows are read for the chosen monitors alone, so a late page costs little more than the first. */
    List<MonitorWithStatus> read(Handle handle, long workspace, Filter filter, long offset, int limit, Instant now) {
        List<Long> first = this == UPTIME ? lowestUptimeFirst(handle, workspace, filter, now) : List.of();
        List<Long> serials = first.stream().skip(offset).limit(limit).collect(Collectors.toCollection(ArrayList::new));
        MonitorSelect others = filter.select(handle, workspace, now);
        if (!first.isEmpty()) {
            others.where("NOT (m.serial " + Dialect.of(handle).inNumbers() + ")", first.toString());
        }
        others.bind("limit", limit - serials.size())
                .bind("offset", Math.max(0, offset - first.size()))
                .query(
                        "SELECT m.serial FROM monitors m" + (columns.startsWith("m.") ? "" : StatusRows.JOIN),
                        "ORDER BY " + columns + ", m.serial LIMIT :limit OFFSET :offset")
                .mapTo(long.class)
                .forEach(serials::add);
        return MonitorRows.among(handle, serials).withStatus("").list().stream()
                .sorted(Comparator.comparing(it -> serials.indexOf(it.monitor().serial())))
                .toList();
    }

    /** Only a monitor with an incident can have been down, so only those have their uptime worked out. */
    private static List<Long> lowestUptimeFirst(Handle handle, long workspace, Filter filter, Instant now) {
        List<Long> serials = filter.select(handle, workspace, now)
                .where(
                        "m.serial IN (SELECT monitor FROM incidents WHERE ended_at > ? UNION SELECT monitor FROM incidents WHERE ended_at IS NULL)",
                        now.minus(DAY))
                .serials("ORDER BY m.serial LIMIT " + MAX_RANKED);
        Map<Long, Double> percents = new HashMap<>();
        MonitorHistory.historiesBySerial(handle, serials, new Period(now.minus(DAY), now), now)
                .forEach((serial, past) ->
                        percents.put(serial, requireNonNullElse(past.last(DAY).percent(), 100.0)));
        return serials.stream()
                .filter(serial -> requireNonNull(percents.get(serial)) < 100)
                .sorted(Comparator.comparing(percents::get))
                .toList();
    }
}
