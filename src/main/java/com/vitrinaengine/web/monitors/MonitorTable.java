package com.vitrinaengine.web.monitors;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.vitrinaengine.core.state.State;
import com.vitrinaengine.core.state.Uptime;
import com.vitrinaengine.core.state.UptimeHistory;
import com.vitrinaengine.monitors.MonitorQueries;
import com.vitrinaengine.monitors.MonitorWithStatus;
import com.vitrinaengine.scheduling.Scheduler;
import com.vitrinaengine.scheduling.slots.RealInterval;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of a table of monitors, each with its last 24 hours. */
public record MonitorTable(List<TableRow> rows, Instant now) {
    static final int HOURS = 24;

    private static final Duration LENGTH = Duration.ofHours(HOURS);

    /** @param hours the worst state of each hour, oldest first; a partial outage is drawn as blocked */
    public record TableRow(
            MonitorWithStatus monitorWithStatus,
            Uptime day,
            List<State> hours,
            boolean inMaintenance,
            @Nullable RealInterval realInterval) {}

    public static MonitorTable of(
            MonitorQueries queries, Scheduler scheduler, List<MonitorWithStatus> monitors, Instant now) {
        Instant from = now.minus(LENGTH);
        Map<Long, UptimeHistory> histories =
                queries.history().histories(Lists.transform(monitors, MonitorWithStatus::monitor), from, now);
        List<TableRow> rows = new ArrayList<>();
        for (MonitorWithStatus it : monitors) {
            UptimeHistory past = requireNonNull(histories.get(it.monitor().serial()));
            List<State> hours = IntStream.range(0, HOURS)
                    .mapToObj(hour -> from.plus(Duration.ofHours(hour)))
                    .map(start -> worst(past.uptime(start, start.plus(Duration.ofHours(1)))))
                    .toList();
            RealInterval interval = scheduler.realInterval(it.monitor()).orElse(null);
            rows.add(new TableRow(it, past.uptime(from, now), hours, past.inMaintenance(), interval));
        }
        return new MonitorTable(rows, now);
    }

    private static State worst(Uptime hour) {
        return !hour.down().isZero()
                ? State.DOWN
                : hour.redirected().compareTo(hour.up()) > 0
                        ? State.REDIRECTED
                        : !hour.blocked().isZero() || !hour.partial().isZero()
                                ? State.BLOCKED
                                : !hour.up().isZero() ? State.UP : State.UNKNOWN;
    }
}
