package com.vitrinaengine.scheduling.robots;

import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.core.robots.RobotsRules;
import com.vitrinaengine.scheduling.slots.Origin;
import com.vitrinaengine.scheduling.slots.Schedule;
import com.vitrinaengine.scheduling.slots.ScheduledTarget;
import com.vitrinaengine.scheduling.slots.ScheduledTarget.RobotsMatch;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Matches each URL against its origin's robots.txt, once per set of rules. A file can hold enough wildcards to take
 * seconds, so all but small files are matched on a thread of their own, and never under the schedule's lock.
 */
public final class RobotsMatcher {
    private static final int FEW_RULES = 100;

    /** The length of the rules times that of the path, which bounds the work. */
    private static final long LITTLE_WORK = 100_000;

    private static final long REST_MILLIS = 10_000;

    private final Schedule schedule;
    private final Runnable wake;
    private final Set<Origin> queued = ConcurrentHashMap.newKeySet();
    private final Map<Origin, Iterator<ScheduledTarget>> underWay = new LinkedHashMap<>();

    /** @param wake asks for {@link #work} to be called soon */
    public RobotsMatcher(Schedule schedule, Runnable wake) {
        this.schedule = schedule;
        this.wake = wake;
    }

    /** Empty while the answer is being worked out, during which the URL must not be checked. */
    public Optional<Boolean> allows(ScheduledTarget target) {
        RobotsRules rules = target.origin.rules();
        if (rules.rules().isEmpty()) {
            return Optional.of(true);
        }
        RobotsMatch match =
                isMatched(target, rules) ? target.robotsMatch : isQuick(rules, target) ? match(target, rules) : null;
        if (match == null) {
            enqueue(target.origin);
        }
        return Optional.ofNullable(match).map(RobotsMatch::allowed);
    }

    /** Starts the match ahead of the target's slot. */
    void prepare(ScheduledTarget target) {
        if (!isMatched(target, target.origin.rules())) {
            enqueue(target.origin);
        }
    }

    void enqueue(Origin origin) {
        if (!origin.rules().rules().isEmpty() && queued.add(origin)) {
            wake.run();
        }
    }

    /** Matches one URL of each origin in turn, so that no file holds up another origin. Returns how long to rest. */
    public long work() {
        for (Origin origin : List.copyOf(queued)) {
            if (!underWay.containsKey(origin)) {
                queued.remove(origin);
                underWay.put(origin, schedule.targetsOf(origin).iterator());
            }
        }
        underWay.values().removeIf(targets -> !matchNext(targets));
        return underWay.isEmpty() && queued.isEmpty() ? REST_MILLIS : 0;
    }

    /** Returns false if no URL was left to match. */
    private static boolean matchNext(Iterator<ScheduledTarget> targets) {
        while (targets.hasNext()) {
            ScheduledTarget target = targets.next();
            RobotsRules rules = target.origin.rules();
            if (!isMatched(target, rules)) {
                match(target, rules);
                return true;
            }
        }
        return false;
    }

    @SuppressWarnings("ReferenceEquality") // An origin keeps the same instance for as long as its rules are the same.
    private static boolean isMatched(ScheduledTarget target, RobotsRules rules) {
        RobotsMatch match = target.robotsMatch;
        return match != null && match.rules() == rules;
    }

    private static boolean isQuick(RobotsRules rules, ScheduledTarget target) {
        return rules.rules().size() <= FEW_RULES
                && rules.rules().stream()
                                        .mapToLong(rule -> rule.pattern().length())
                                        .sum()
                                * ((WebUrl) target.url).target().length()
                        <= LITTLE_WORK;
    }

    private static RobotsMatch match(ScheduledTarget target, RobotsRules rules) {
        RobotsMatch match = new RobotsMatch(rules, rules.allows(((WebUrl) target.url).target()));
        target.robotsMatch = match;
        return match;
    }
}
