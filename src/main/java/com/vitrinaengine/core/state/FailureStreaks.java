package com.vitrinaengine.core.state;

import com.vitrinaengine.core.check.Result;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The locations, or the addresses, at which the latest check of a monitor failed. */
public record FailureStreaks(List<Streak> failing) {
    public static final FailureStreaks NONE = new FailureStreaks(List.of());

    /**
     * @param place the name of a location, or an address
     * @param probe the location that saw the latest failure
     * @param failures how many checks in a row have failed at this place
     * @param inRow whether no place has succeeded since the latest failure here
     * @param contradicted whether another place has succeeded since the first failure here
     * @param confirmed whether this place has failed twice in a row while the monitor was up
     */
    public record Streak(
            String place,
            String probe,
            Instant last,
            int failures,
            boolean inRow,
            boolean contradicted,
            boolean confirmed) {}

    /** Where the site fails although it works elsewhere. */
    public List<String> confirmed() {
        return failing.stream()
                .filter(Streak::confirmed)
                .map(Streak::place)
                .sorted()
                .toList();
    }

    FailureStreaks failed(String place, Result result) {
        Optional<Streak> before =
                failing.stream().filter(it -> it.place().equals(place)).findAny();
        Streak now = new Streak(
                place,
                result.finding().probe(),
                result.at(),
                before.map(Streak::failures).orElse(0) + 1,
                true,
                before.filter(Streak::contradicted).isPresent(),
                before.filter(Streak::confirmed).isPresent());
        return new FailureStreaks(Stream.concat(
                        failing.stream().filter(it -> !it.place().equals(place)), Stream.of(now))
                .toList());
    }

    /** @param endsOutage if so, the other places' failures were part of that outage, and their counts start again */
    FailureStreaks succeeded(String place, boolean endsOutage) {
        return without(it -> it.place().equals(place))
                .map(it -> new Streak(
                        it.place(),
                        it.probe(),
                        it.last(),
                        endsOutage ? 0 : it.failures(),
                        false,
                        true,
                        it.confirmed()));
    }

    /** For a check after which the monitor is still up. */
    FailureStreaks confirmFailuresAt(Instant at) {
        return map(it -> it.last().equals(at) && it.failures() >= 2 && it.contradicted()
                ? new Streak(it.place(), it.probe(), it.last(), it.failures(), it.inRow(), true, true)
                : it);
    }

    FailureStreaks without(Predicate<Streak> gone) {
        return failing.isEmpty()
                ? this
                : new FailureStreaks(failing.stream().filter(gone.negate()).toList());
    }

    /** Whether two places agree on the present failures, and not only places that are known to fail while others work. */
    boolean corroborated(int places) {
        List<Streak> inRow = failing.stream().filter(Streak::inRow).toList();
        return places < 2
                || inRow.size() >= places
                || (inRow.size() >= 2 && !inRow.stream().allMatch(Streak::contradicted));
    }

    private FailureStreaks map(UnaryOperator<Streak> change) {
        return failing.isEmpty()
                ? this
                : new FailureStreaks(failing.stream().map(change).toList());
    }
}
