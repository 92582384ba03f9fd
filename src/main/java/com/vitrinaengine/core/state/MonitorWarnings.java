package com.vitrinaengine.core.state;

import com.google.common.collect.Sets;
import com.vitrinaengine.core.check.Outcome;
import com.vitrinaengine.core.check.Result;
import com.vitrinaengine.core.check.Warning;
import com.vitrinaengine.core.state.TrackedWarning.Stage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * A monitor's warnings, and which of them channels have been told of. Each cause of a warning is confirmed and accepted
 * separately, so that accepting one failed rule hides no other. Each code is announced once, whatever its causes.
 */
public record MonitorWarnings(List<TrackedWarning> tracked, Set<Warning.Code> announced) {
    public static final MonitorWarnings NONE = new MonitorWarnings(List.of(), Set.of());

    /** The confirmed warnings that have neither ended nor been accepted, in the order of their codes. */
    public List<OpenWarning> open() {
        return merged(it -> it.stage() == Stage.OPEN);
    }

    /** The warnings that go on although someone has accepted them. */
    public List<OpenWarning> accepted() {
        return merged(it -> it.stage() == Stage.ACCEPTED);
    }

    /** The warning that channels were told of: the open one, or the one that has ended since. Empty if its record was damaged. */
    public Optional<OpenWarning> latest(Warning.Code code) {
        Stage stage = isOpen(code) ? Stage.OPEN : Stage.UNCONFIRMED;
        return merged(it -> it.code() == code && it.stage() == stage).stream().findFirst();
    }

    /**
     * Only a successful check can judge a warning, so any other result changes nothing.
     *
     * @param afterGap whether the monitor went unchecked for so long that this check and the previous one are not in a row
     * @param muting given when a warning began. It is asked only if there is something to announce.
     */
    MonitorWarnings after(
            Result result,
            DecisionSettings settings,
            boolean afterGap,
            Function<Instant, Muting> muting,
            List<Announcement> announcements) {
        if (result.outcome() != Outcome.UP || (result.warnings().isEmpty() && equals(NONE))) {
            return this;
        }
        List<TrackedWarning> next = new ArrayList<>();
        List<Warning> untracked = new ArrayList<>(result.warnings());
        for (TrackedWarning before : tracked) {
            Optional<Warning> again =
                    untracked.stream().filter(before.warning()::hasSameCause).findAny();
            if (again.isEmpty()) {
                next.add(before.missing(settings));
            } else if (!afterGap || before.stage() != Stage.UNCONFIRMED) {
                untracked.remove(again.get());
                next.add(before.present(again.get(), result.at(), settings));
            }
        }
        untracked.forEach(warning -> next.add(TrackedWarning.first(warning, result.at(), settings)));
        return new MonitorWarnings(next, announced).announce(result.at(), muting, announcements);
    }

    /** Accepts the open warnings of these codes. They stay quiet until they have ended. */
    MonitorWarnings accept(Set<Warning.Code> codes) {
        List<TrackedWarning> next = tracked.stream()
                .map(it -> it.stage() == Stage.OPEN && codes.contains(it.code()) ? it.accepted() : it)
                .toList();
        return new MonitorWarnings(next, Sets.immutableEnumSet(Sets.difference(announced, codes)));
    }

    /** Forgets all about the warnings of these codes. */
    MonitorWarnings without(Set<Warning.Code> codes) {
        return new MonitorWarnings(
                tracked.stream().filter(it -> !codes.contains(it.code())).toList(),
                Sets.immutableEnumSet(Sets.difference(announced, codes)));
    }

    /** What is remembered while a monitor is paused or removed. */
    MonitorWarnings onlyAccepted() {
        return new MonitorWarnings(
                tracked.stream().filter(it -> it.stage() == Stage.ACCEPTED).toList(), Set.of());
    }

    /** An announcement of this type for each warning that was announced here, and is not in the later state. */
    List<Announcement> endsBefore(MonitorWarnings later, EventType type) {
        return Sets.difference(announced, later.announced).stream()
                .sorted()
                .map(code -> Announcement.ofWarning(type, code))
                .toList();
    }

    private MonitorWarnings announce(Instant at, Function<Instant, Muting> muting, List<Announcement> announcements) {
        Set<Warning.Code> told = EnumSet.noneOf(Warning.Code.class);
        told.addAll(announced);
        for (Warning.Code code : Warning.Code.values()) {
            if (!told.contains(code)) {
                // A warning that had to wait is announced only by a check that still has it.
                boolean present = any(code, it -> it.stage() == Stage.OPEN && it.absent() == 0);
                if (present && !muting.apply(latest(code).orElseThrow().since()).holdsCondition(true)) {
                    told.add(code);
                    announcements.add(Announcement.ofWarning(EventType.MONITOR_WARNING, code));
                }
            } else if (!goesOn(code) && !muting.apply(at).holdsCondition(false)) {
                told.remove(code);
                announcements.add(Announcement.ofWarning(EventType.MONITOR_WARNING_CLEARED, code));
            }
        }
        // The end of an announced warning quotes its message, however long maintenance holds that end back.
        List<TrackedWarning> kept = tracked.stream()
                .filter(it -> !it.isLongOver() || announced.contains(it.code()))
                .toList();
        return new MonitorWarnings(kept, Sets.immutableEnumSet(told));
    }

    /** An alert also stays open while another cause of its warning awaits confirmation. */
    private boolean goesOn(Warning.Code code) {
        return isOpen(code) || any(code, it -> it.stage() == Stage.UNCONFIRMED && it.absent() == 0);
    }

    private boolean isOpen(Warning.Code code) {
        return any(code, it -> it.stage() == Stage.OPEN);
    }

    private boolean any(Warning.Code code, Predicate<TrackedWarning> test) {
        return tracked.stream().anyMatch(it -> it.code() == code && test.test(it));
    }

    private List<OpenWarning> merged(Predicate<TrackedWarning> chosen) {
        if (tracked.isEmpty()) {
            return List.of();
        }
        return tracked.stream()
                .filter(chosen)
                .collect(Collectors.groupingBy(TrackedWarning::code, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(OpenWarning::of)
                .toList();
    }
}
