package com.vitrinaengine.importer.kuma;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import com.google.common.collect.Maps;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import com.vitrinaengine.core.state.Period;
import com.vitrinaengine.core.state.Span;
import com.vitrinaengine.history.ImportedHistory;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * One monitor's past, from the changes of state that Uptime Kuma keeps and its counts for each UTC day. A day without
 * checks was not observed. Kuma's messages are not read, since they can quote a page.
 */
final class KumaHistory {
    private static final int DOWN = 0;
    private static final int PENDING = 2;
    private static final int MAINTENANCE = 3;

    private final NavigableMap<Instant, Integer> changes = new TreeMap<>();

    /** The share of failed checks, by the day's start. */
    private final NavigableMap<Instant, Double> days = new TreeMap<>();

    private Instant firstCheck = Instant.MAX;
    private Instant lastCheck = Instant.MIN;

    void changed(Instant at, int status) {
        changes.put(at, status);
    }

    void checked(Instant first, Instant last) {
        firstCheck = Comparators.min(firstCheck, first);
        lastCheck = Comparators.max(lastCheck, last);
    }

    void counted(Instant day, double up, double down) {
        if (up + down > 0) {
            days.put(day.truncatedTo(ChronoUnit.DAYS), down / (up + down));
        }
    }

    ImportedHistory toHistory() {
        RangeSet<Instant> outages = periodsOf(DOWN);
        RangeSet<Instant> maintenance = periodsOf(MAINTENANCE);
        RangeSet<Instant> up = TreeRangeSet.create();
        RangeSet<Instant> down = TreeRangeSet.create();
        days.forEach((start, share) -> {
            Range<Instant> day = Range.closedOpen(start, start.plus(Duration.ofDays(1)));
            Instant from = start.equals(days.firstKey()) && day.contains(firstCheck) ? firstCheck : start;
            Range<Instant> observed = Range.closedOpen(
                    from, day.contains(lastCheck) ? Comparators.max(from, lastCheck) : day.upperEndpoint());
            up.add(observed);
            down.addAll(outages.subRangeSet(observed));
            if (!outages.intersects(observed) && share > 0) {
                // When in the day these checks failed is no longer known.
                down.add(Range.closedOpen(from, from.plusMillis((long) (share
                        * Duration.between(from, observed.upperEndpoint()).toMillis()))));
            }
        });
        up.removeAll(down);
        up.removeAll(maintenance);
        return new ImportedHistory(
                Stream.concat(spans(Span.Kind.UP, up), spans(Span.Kind.DOWN, down))
                        .sorted(Comparator.comparing(Span::from))
                        .toList(),
                spans(Span.Kind.DOWN, outages)
                        .map(span -> new Period(span.from(), span.to()))
                        .toList());
    }

    /** Each period lasts until the next change to a state other than pending, or else until the last check. */
    private RangeSet<Instant> periodsOf(int status) {
        NavigableMap<Instant, Integer> confirmed = new TreeMap<>(Maps.filterValues(changes, it -> it != PENDING));
        RangeSet<Instant> periods = TreeRangeSet.create();
        confirmed.forEach((at, to) -> {
            if (to == status) {
                periods.add(Range.closedOpen(
                        at, requireNonNullElse(confirmed.higherKey(at), Comparators.max(at, lastCheck))));
            }
        });
        return periods;
    }

    private static Stream<Span> spans(Span.Kind kind, RangeSet<Instant> ranges) {
        return ranges.asRanges().stream().map(range -> new Span(kind, range.lowerEndpoint(), range.upperEndpoint()));
    }
}
