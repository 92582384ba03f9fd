package com.vitrinaengine.history;

import com.google.common.collect.Comparators;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.state.Period;
import com.vitrinaengine.probes.Probes;
import com.vitrinaengine.store.Columns;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * A monitor's summaries over a range, one per minute, hour or day (UTC) that has any result.
 *
 * @param byLocation the whole range, for each location
 */
public record Series(Step step, NavigableMap<Instant, Summary> points, SortedMap<String, Summary> byLocation) {
    /** More points than any chart can show; it bounds the work of one query. */
    private static final int MAX_POINTS = 2500;

    public enum Step {
        MINUTE(60_000),
        HOUR(3_600_000),
        DAY(86_400_000);

        private final long millis;

        Step(long millis) {
            this.millis = millis;
        }

        public long millis() {
            return millis;
        }

        /** The finest step that suits the range and whose tier still reaches back to its start. */
        public static Step suiting(Instant from, Instant to, Instant now, Retention retention) {
            Duration length = Duration.between(from, to);
            if (length.toHours() <= 6 && from.isAfter(now.minus(retention.results()))) {
                return MINUTE;
            }
            return length.toDays() <= 14 && from.isAfter(now.minus(retention.hourly())) ? HOUR : DAY;
        }

        private long floor(long time) {
            return time - Math.floorMod(time, millis);
        }
    }

    /** The range is widened to whole steps. If a location is given, the points hold only that location's results. */
    public static Series read(
            Handle handle, long monitor, Instant from, Instant to, Step step, @Nullable String location) {
        long first = step.floor(from.toEpochMilli());
        long last = step.floor(to.toEpochMilli() - 1) + step.millis - 1;
        if ((last - first) / step.millis >= MAX_POINTS) {
            throw InvalidInput.about(
                    "step",
                    "That is more than {0}. Shorten the range or take a longer step.",
                    Phrase.count(MAX_POINTS, "point"));
        }
        Map<Instant, SummarySet> points = new HashMap<>();
        List<Sample> samples = new ArrayList<>(Results.recent(handle, monitor, first, last));
        if (step == Step.MINUTE) {
            Tier.BLOCKS
                    .data(handle, monitor, first, last)
                    .forEach((hour, data) -> samples.addAll(Results.unpack(hour, data)));
        } else {
            Tier tier = step == Step.HOUR ? Tier.HOURLY : Tier.DAILY;
            tier.data(handle, monitor, first, last)
                    .forEach((period, data) -> Columns.unlessDamaged(() -> SummarySet.decode(data))
                            .ifPresent(set -> points.put(Instant.ofEpochMilli(period * tier.millis), set)));
        }
        for (Sample sample : samples) {
            if (sample.at() >= first && sample.at() <= last) {
                points.computeIfAbsent(Instant.ofEpochMilli(step.floor(sample.at())), start -> new SummarySet())
                        .add(sample);
            }
        }
        Map<Integer, String> names = Probes.names(handle);
        Series series = new Series(step, new TreeMap<>(), new TreeMap<>());
        points.forEach((at, set) -> set.byProbe().forEach((probe, summary) -> {
            String name = Sample.probeName(names, probe);
            series.byLocation.computeIfAbsent(name, unused -> new Summary()).merge(summary);
            if (location == null || location.equals(name)) {
                series.points.computeIfAbsent(at, unused -> new Summary()).merge(summary);
            }
        }));
        return series;
    }

    /** One summary of a long range: its whole UTC days, and the hours at each end. */
    public static Summary over(Handle handle, long monitor, Period range) {
        Instant firstDay = Comparators.min(
                range.to(),
                range.from().minusMillis(1).truncatedTo(ChronoUnit.DAYS).plus(Duration.ofDays(1)));
        Instant lastDay = Comparators.max(firstDay, range.to().truncatedTo(ChronoUnit.DAYS));
        List<Instant> edges = List.of(range.from(), firstDay, lastDay, range.to());
        Summary all = new Summary();
        for (int i = 0; i < 3; i++) {
            if (edges.get(i).isBefore(edges.get(i + 1))) {
                all.merge(read(handle, monitor, edges.get(i), edges.get(i + 1), i == 1 ? Step.DAY : Step.HOUR, null)
                        .overall());
            }
        }
        return all;
    }

    public Summary overall() {
        Summary overall = new Summary();
        points.values().forEach(overall::merge);
        return overall;
    }
}
