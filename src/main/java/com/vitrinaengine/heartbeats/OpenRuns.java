package com.vitrinaengine.heartbeats;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.collect.Maps;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The runs of one job that have started and not ended, and the rules that pair ends with starts.
 *
 * @param byId by the id that the job gave as {@code rid}, which is empty if it gave none
 */
record OpenRuns(@JsonValue Map<String, OpenRun> byId) {
    static final OpenRuns NONE = new OpenRuns(Map.of());

    private static final int MAX_RUNS = 100;
    private static final String NO_ID = "";
    private static final Comparator<OpenRun> OLDEST_FIRST = Comparator.comparing(OpenRun::startedAt);

    /** @param over the runs that a signal ended or made obsolete. A run that it ended comes last. */
    record Change(OpenRuns open, List<Run> over) {}

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    OpenRuns {
        byId = Map.copyOf(byId);
    }

    Change afterStart(Signal start, Duration grace) {
        Map<String, OpenRun> open = new HashMap<>(byId);
        List<Run> over = new ArrayList<>();
        OpenRun earlier = open.get(start.run());
        // A start that is sent again under its id in time is the same run. Without an id it may be a new run.
        if (earlier != null && (start.run().equals(NO_ID) || earlier.isOverdue(start.at(), grace))) {
            over.add(earlier.unfinished());
        }
        open.put(
                start.run(), earlier == null ? OpenRun.startingAt(start.at()) : earlier.restartedAt(start.at(), grace));
        if (open.size() > MAX_RUNS) {
            // While no run is overdue the newest is dropped, since the older runs have the earlier deadlines.
            String dropped = oldestId(run -> run.isOverdue(start.at(), grace)).orElse(start.run());
            Optional.ofNullable(open.remove(dropped)).ifPresent(run -> over.add(run.unfinished()));
        }
        return new Change(new OpenRuns(open), over);
    }

    /**
     * An end closes one run, so that it cannot hide another that hangs.
     *
     * @param isDown if so, the overdue runs are dropped too, so that they do not take the monitor down a second time
     */
    Change afterEnd(Signal end, Duration grace, boolean isDown) {
        Map<String, OpenRun> open = new HashMap<>(byId);
        Optional<OpenRun> ended = idEndedBy(end, grace).map(open::remove);
        Predicate<OpenRun> isObsolete = run -> run.givenUp() || (isDown && run.isOverdue(end.at(), grace));
        List<Run> over = Stream.concat(
                        open.values().stream()
                                .filter(isObsolete)
                                .sorted(OLDEST_FIRST)
                                .map(OpenRun::unfinished),
                        Stream.of(Run.endedBy(end, ended.map(OpenRun::startedAt).orElse(null))))
                .toList();
        open.values().removeIf(isObsolete);
        return new Change(new OpenRuns(open), over);
    }

    /** Whether an end with this id, which is not empty, would close a run. */
    boolean awaits(String id) {
        return byId.containsKey(id) || byId.containsKey(NO_ID);
    }

    OpenRuns map(UnaryOperator<OpenRun> change) {
        return new OpenRuns(Maps.transformValues(byId, change::apply));
    }

    /** The runs that still have a deadline, oldest first. */
    Stream<OpenRun> awaited() {
        return byId.values().stream().filter(run -> !run.givenUp()).sorted(OLDEST_FIRST);
    }

    Optional<Instant> latestStart() {
        return byId.values().stream().max(OLDEST_FIRST).map(OpenRun::startedAt);
    }

    /** Newest first. */
    List<Run> asOf(Instant now, Duration grace) {
        return byId.values().stream()
                .sorted(OLDEST_FIRST.reversed())
                .map(run -> run.isOverdue(now, grace)
                        ? run.unfinished()
                        : Run.withoutEnd(Run.Outcome.RUNNING, run.startedAt()))
                .toList();
    }

    /** Jobs may give an id with only one of their two signals. */
    private Optional<String> idEndedBy(Signal end, Duration grace) {
        Optional<String> named =
                Stream.of(end.run(), NO_ID).filter(byId::containsKey).findFirst();
        return named.isPresent() || !end.run().equals(NO_ID)
                ? named
                : oldestId(run -> !run.isOverdue(end.at(), grace)).or(() -> oldestId(run -> true));
    }

    private Optional<String> oldestId(Predicate<OpenRun> condition) {
        return byId.entrySet().stream()
                .filter(it -> condition.test(it.getValue()))
                .min(Map.Entry.comparingByValue(OLDEST_FIRST))
                .map(Map.Entry::getKey);
    }
}
