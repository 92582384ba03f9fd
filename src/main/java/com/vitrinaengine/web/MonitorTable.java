package com.vitrinaengine.web;

import com.google.common.collect.ListMultimap;
import com.vitrinaengine.core.state.Span;
import com.vitrinaengine.core.state.State;
import com.vitrinaengine.core.state.Uptime;
import com.vitrinaengine.monitors.Catalogue;
import com.vitrinaengine.monitors.Watched;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;

/** Some monitors with their last day, as the lists show them. It takes one query however many there are. */
public record MonitorTable(List<Row> rows, Instant now) {
    public static final int HOURS = 24;

    private static final Duration LENGTH = Duration.ofHours(HOURS);

    /** @param hours oldest first: down if any of it was, and unknown if none of it was observed */
    public record Row(Watched watched, Uptime day, List<State> hours) {}

    static MonitorTable of(Catalogue catalogue, List<Watched> monitors, Instant now) {
        Instant from = now.minus(LENGTH);
        ListMultimap<Long, Span> spans = catalogue.spansSince(monitors, from, now);
        return new MonitorTable(
                monitors.stream()
                        .map(watched -> {
                            List<Span> own = spans.get(watched.monitor().serial());
                            return new Row(
                                    watched,
                                    Uptime.of(own, from, now),
                                    IntStream.range(0, HOURS)
                                            .mapToObj(hour -> worst(Uptime.of(
                                                    own,
                                                    from.plus(Duration.ofHours(hour)),
                                                    from.plus(Duration.ofHours(hour + 1)))))
                                            .toList());
                        })
                        .toList(),
                now);
    }

    private static State worst(Uptime hour) {
        return !hour.down().isZero()
                ? State.DOWN
                : !hour.blocked().isZero() ? State.BLOCKED : !hour.up().isZero() ? State.UP : State.UNKNOWN;
    }
}
