package com.vitrinaengine.simulation;

import com.google.common.math.LongMath;
import com.vitrinaengine.core.Time;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * What was truly broken, and what Vitrina could have known of it. The rules are the manual's, and use none of the product's
 * code. Times are seconds since the start of the run, which no step of the clock moves.
 */
final class Model {
    /** After a restart or a step of the clock, a URL's slot comes round within a minute. */
    private static final int SLOT_WAIT_SECONDS = 60;

    /** Failures further apart than this are not in a row. */
    private static final int STREAK_GAP_SECONDS = 10 * 60;

    final List<Watched> monitors = new ArrayList<>();

    /** When Vitrina started again after five minutes or more. */
    final List<Long> endsOfLongStops = new ArrayList<>();

    private final Time time;
    private final long startMillis;

    /** On PostgreSQL a slot must be claimed in the database before it is checked. */
    private final boolean checksNeedTheDatabase;

    /** Whether workspace B has so many domains that it takes turns with A at the registry. */
    boolean registryIsShared;

    private long checksResumeAt;
    long diskFullFrom = Long.MAX_VALUE;
    long diskFullUntil = Long.MAX_VALUE;

    Model(Time time, boolean checksNeedTheDatabase) {
        this.time = time;
        this.checksNeedTheDatabase = checksNeedTheDatabase;
        startMillis = time.steadyMillis();
    }

    long now() {
        return (time.steadyMillis() - startMillis) / 1000;
    }

    /** Vitrina has been running for these seconds. */
    void pass(int seconds) {
        for (Watched monitor : monitors) {
            if (monitor.job != null) {
                monitor.job.pass(seconds, !isDiskFull() && !monitor.deleted, monitor.isActive());
                setTruth(monitor, monitor.job.truth());
            }
            boolean checked =
                    now() > checksResumeAt && !(isDiskFull() && (checksNeedTheDatabase || !monitor.kind.isScheduled()));
            if (monitor.window != null) {
                if (!time.now().isBefore(monitor.window.endsAt())) {
                    maintenanceEnded(monitor);
                }
            } else if (checked && monitor.isActive()) {
                monitor.staysInView(seconds);
            }
        }
    }

    void setTruth(Watched monitor, Truth truth) {
        if (monitor.truth() != truth) {
            monitor.setTruth(truth, now());
            changed(monitor);
        }
    }

    /** Vitrina has to judge the monitor anew, and those that depend on it. */
    void changed(Watched monitor) {
        monitors.stream()
                .filter(it -> it.withAncestors().anyMatch(monitor::equals))
                .forEach(Watched::startViewAgain);
    }

    void maintenanceEnded(Watched monitor) {
        monitor.window = null;
        changed(monitor);
        monitor.comesIntoViewAfter(monitor.kind.secondsToLookAgain());
    }

    void restarted(int secondsOff) {
        wasOff(secondsOff);
        if (secondsOff >= 300) {
            endsOfLongStops.add(now());
        }
    }

    /** Vitrina has just been off, or has stood still, for this long. */
    void wasOff(long seconds) {
        checksWereInterrupted(seconds);
        jobs().forEach(job -> job.vitrinaWasOff(seconds));
    }

    void clockStepped(int seconds) {
        checksWereInterrupted(seconds);
        jobs().forEach(job -> job.clockStepped(seconds));
    }

    void diskFilled() {
        diskFullFrom = now();
    }

    void diskFreed() {
        diskFullUntil = now();
        if (checksNeedTheDatabase) {
            checksWereInterrupted(diskFullUntil - diskFullFrom);
        }
    }

    boolean isDiskFull() {
        return now() >= diskFullFrom && now() < diskFullUntil;
    }

    /** Whether the database can be written, and has been so for long enough to send what waited for it. */
    boolean canAnnounce() {
        return now() < diskFullFrom || now() - Scenario.STEP_SECONDS >= diskFullUntil;
    }

    /** The second by which something that was seen at this second has been announced. */
    long announcedBy(long seenAt) {
        return LongMath.saturatedAdd(
                seenAt >= diskFullFrom ? Math.max(seenAt, diskFullUntil) : seenAt, Scenario.STEP_SECONDS);
    }

    /** Whether an alert at this second can be the news of one of the monitor's outages. */
    boolean wasUnhealthyJustBefore(Watched monitor, long second) {
        return monitor.outages.stream().anyMatch(it -> it.start <= second && second <= announcedBy(it.end));
    }

    private void checksWereInterrupted(long seconds) {
        checksResumeAt = now() + SLOT_WAIT_SECONDS;
        monitors.forEach(Watched::mayHaveLostItsTurn);
        if (seconds > STREAK_GAP_SECONDS) {
            monitors.forEach(Watched::startViewAgain);
        }
    }

    private Stream<JobModel> jobs() {
        return monitors.stream().map(it -> it.job).filter(Objects::nonNull);
    }
}
