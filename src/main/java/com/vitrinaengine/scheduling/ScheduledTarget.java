package com.vitrinaengine.scheduling;

import static java.util.Objects.requireNonNull;

import com.vitrinaengine.core.net.Target;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.core.schedule.SlotPhase;
import com.vitrinaengine.core.schedule.SlotShare;
import com.vitrinaengine.sites.SitePolicy;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A URL on the schedule, and the monitors that share its requests. Guarded by the {@link Schedule}'s lock. */
final class ScheduledTarget {
    final Destination destination;
    final Target url;
    final Origin origin;

    List<ScheduledMonitor> monitors = List.of();

    /** Less than all if other monitors of the URL dial another address, or send other headers. */
    SlotShare share = SlotShare.ALL;

    /** Null until the URL has been given its slots. */
    @Nullable
    SlotPhase phase;

    /** Turns of the wheel before its first slot. Counted rather than dated, so that a clock step cannot stall it. */
    int turnsToWait;

    /** Written without the lock. */
    volatile RobotsMatcher.@Nullable Match robotsMatch;

    /** Its slots that went unused since its last check. The more, the further ahead it is in line for the next. */
    final AtomicInteger misses = new AtomicInteger();

    ScheduledTarget(Destination destination, Origin origin) {
        this.destination = destination;
        this.origin = origin;
        url = destination.url();
    }

    /** Only web pages have a robots.txt of their own. For the others, see {@link SitePolicy#isHostDisallowed}. */
    boolean isPage() {
        return url instanceof WebUrl;
    }

    /** Whether its next slot depends on what was done with this one. Otherwise it is checked in every slot. */
    boolean remembersChecks() {
        return !share.equals(SlotShare.ALL) || monitors.stream().anyMatch(it -> it.intervalMinutes > 1 || it.owed);
    }

    /** Whether a slot of its phase is one in which the monitor is to be checked. */
    boolean isDue(ScheduledMonitor scheduled, long slot) {
        SlotPhase placed = requireNonNull(phase);
        return share.has(placed.minute(slot))
                && (scheduled.isWaitingAt(slot) || placed.isDue(slot, scheduled.intervalMinutes));
    }
}
