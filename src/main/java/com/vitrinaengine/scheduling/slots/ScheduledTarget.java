package com.vitrinaengine.scheduling.slots;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import com.vitrinaengine.core.net.HostTarget;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.core.robots.RobotsRules;
import com.vitrinaengine.core.schedule.SlotPhase;
import com.vitrinaengine.core.schedule.SlotShare;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A URL on the schedule, and the monitors that share its requests. Guarded by the {@link Schedule}'s lock. */
public final class ScheduledTarget {
    private static final Logger LOG = LoggerFactory.getLogger(ScheduledTarget.class);

    public final Destination destination;
    public final HostTarget url;
    public final Origin origin;

    public List<ScheduledMonitor> monitors = List.of();

    /** Its turns among the URL's variants, which dial other addresses or send other headers. */
    SlotShare urlShare = SlotShare.ALL;

    /** Its turns among the URLs that dial one address and port, in minutes since 1970. */
    SlotShare addressShare = SlotShare.ALL;

    /** The slots in which it has both turns. See {@link SharedMinutes}. */
    public SlotShare share = SlotShare.ALL;

    /** Null until the URL has been given its slots. */
    @Nullable
    public SlotPhase phase;

    /** Turns of the wheel before its first slot. Counted rather than dated, so that a clock step cannot stall it. */
    int turnsToWait;

    /** Written without the lock. */
    public volatile @Nullable RobotsMatch robotsMatch;

    /** Its slots that went unused since its last check. The more, the further ahead it is in line for the next. */
    public final AtomicInteger misses = new AtomicInteger();

    /** Whether these rules of robots.txt allow the URL. */
    public record RobotsMatch(RobotsRules rules, boolean allowed) {}

    ScheduledTarget(Destination destination, Origin origin) {
        this.destination = destination;
        this.origin = origin;
        url = destination.url();
    }

    /** Only web pages have a robots.txt of their own. For the others, see {@link SitePolicy#isHostDisallowed}. */
    /**
     * Runs a step for this target among many. If it throws, only this target misses its slot, and its monitors are announced
     * once they are overdue.
     */
    public void alone(Runnable step) {
        try {
            step.run();
        } catch (RuntimeException e) {
            LOG.error("The check of {} could not be started", url.origin(), e);
        }
    }

    public boolean isPage() {
        return url instanceof WebUrl;
    }

    /** Whether its next slot depends on what was done with this one. Otherwise it is checked in every slot. */
    public boolean remembersChecks() {
        return !share.equals(SlotShare.ALL) || monitors.stream().anyMatch(it -> it.intervalMinutes > 1 || it.owed);
    }

    /** Whether a slot of its phase is one in which the monitor is to be checked. Counting from the first slot keeps twins together. */
    public boolean isDue(ScheduledMonitor scheduled, long slot) {
        SlotPhase placed = requireNonNull(phase);
        long minute = placed.minute(slot);
        return share.has(minute)
                && (scheduled.isWaitingAt(slot)
                        || Math.floorMod(minute - share.offset(), share.gap(scheduled.intervalMinutes)) == 0);
    }

    /** @param locationWait see {@link LocationTurns#longestWait} */
    public int gapMinutes(ScheduledMonitor scheduled, int locationWait) {
        return Ints.saturatedCast(share.gap(scheduled.intervalMinutes) + locationWait * share.period());
    }
}
