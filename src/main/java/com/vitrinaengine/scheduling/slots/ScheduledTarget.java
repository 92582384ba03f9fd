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

    /** The target's turns among the URL's variants, which dial other addresses or send other headers. */
    SlotShare urlShare = SlotShare.ALL;

    /** The target's turns among the URLs that dial one address and port, in minutes since 1970. */
    SlotShare addressShare = SlotShare.ALL;

    /** The slots in which the target has both turns. See {@link SharedMinutes}. */
    public SlotShare share = SlotShare.ALL;

    /** Null until the URL has been given its slots. */
    @Nullable
    public SlotPhase phase;

    /** Turns of the wheel before the first slot. Counted rather than dated, so that a clock step cannot stall it. */
    int minutesToWait;

    /** Written without the lock. */
    public volatile @Nullable RobotsMatch robotsMatch;

    /** Slots that went unused since the last check. Under load, a target with more of them goes first. */
    public final AtomicInteger missedSlots = new AtomicInteger();

    /** Whether these rules of robots.txt allow the URL. */
    public record RobotsMatch(RobotsRules rules, boolean allowed) {}

    ScheduledTarget(Destination destination, Origin origin) {
        this.destination = destination;
        this.origin = origin;
        url = destination.url();
    }

    /**
     * Runs a step for this target. If the step throws, only this target misses its slot, and its monitors are announced
     * once they are overdue.
     */
    public void runIsolated(Runnable step) {
        try {
            step.run();
        } catch (RuntimeException e) {
            LOG.error("The check of {} could not be started", url.origin(), e);
        }
    }

    /** Only web pages have a robots.txt of their own. For other targets, see {@link SitePolicy#isHostDisallowed}. */
    public boolean isPage() {
        return url instanceof WebUrl;
    }

    /** Whether the use of the next slot depends on when the last check was. Otherwise the target is checked in every slot. */
    public boolean dependsOnLastCheck() {
        return !share.equals(SlotShare.ALL)
                || monitors.stream().anyMatch(it -> it.intervalMinutes > 1 || it.needsNextSlot);
    }

    /**
     * Whether a slot of its phase is one in which the monitor is to be checked. Counting from the first slot keeps twins
     * together.
     */
    public boolean isDue(ScheduledMonitor scheduled, long slot) {
        SlotPhase placed = requireNonNull(phase);
        long minute = placed.minute(slot);
        return share.has(minute)
                && (scheduled.takesExtraSlot(slot)
                        || Math.floorMod(minute - share.offset(), share.gap(scheduled.intervalMinutes)) == 0);
    }

    /** @param locationWait see {@link LocationTurns#longestWait} */
    public int gapMinutes(ScheduledMonitor scheduled, int locationWait) {
        return Ints.saturatedCast(share.gap(scheduled.intervalMinutes) + locationWait * share.period());
    }
}
