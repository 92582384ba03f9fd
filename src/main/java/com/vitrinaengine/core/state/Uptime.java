package com.vitrinaengine.core.state;

import com.google.common.collect.Comparators;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How a stretch of time divides between the states. Only up and down count towards the percentage. */
public record Uptime(Duration up, Duration down, Duration blocked, Duration paused, Duration notObserved) {
    public static Uptime of(List<Span> spans, Instant from, Instant to) {
        Tally tally = new Tally(from, to);
        spans.forEach(tally::add);
        return tally.total();
    }

    /** Adds up the spans of one range. */
    public static final class Tally {
        private final Instant from;
        private final Instant to;
        private final Map<State, Duration> totals = new EnumMap<>(State.class);

        public Tally(Instant from, Instant to) {
            this.from = from;
            this.to = to;
        }

        /** Counts the part of the span that lies in the range. */
        public void add(Span span) {
            Duration overlap = Duration.between(Comparators.max(span.from(), from), Comparators.min(span.to(), to));
            if (!overlap.isNegative()) {
                add(span.state(), overlap);
            }
        }

        /** Counts time that is known to lie in the range. */
        public void add(State state, Duration time) {
            totals.merge(state, time, Duration::plus);
        }

        public Uptime total() {
            Duration left = totals.values().stream().reduce(Duration.between(from, to), Duration::minus);
            // An hour that the clock repeated was lived twice, so spans can exceed the range.
            return new Uptime(
                    in(State.UP),
                    in(State.DOWN),
                    in(State.BLOCKED),
                    in(State.PAUSED),
                    Comparators.max(left, Duration.ZERO));
        }

        private Duration in(State state) {
            return totals.getOrDefault(state, Duration.ZERO);
        }
    }

    /** Rounded down to three decimals, so that it is 100 only without any downtime. Null if nothing was observed. */
    public @Nullable Double percent() {
        long observed = up.plus(down).toMillis();
        return observed == 0 ? null : Math.floorDiv(up.toMillis() * 100_000, observed) / 1000.0;
    }
}
