package com.vitrinaengine.scheduling.slots;

import com.vitrinaengine.core.net.OriginKey;
import com.vitrinaengine.core.robots.RobotsReading;
import com.vitrinaengine.core.robots.RobotsRules;
import com.vitrinaengine.core.schedule.SlotWheel;
import com.vitrinaengine.net.exchange.Request;
import java.net.InetAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A scheme, host and port: what one robots.txt applies to. */
public final class Origin {
    public static final RobotsReading NO_RULES = new RobotsReading(RobotsRules.NONE, RobotsReading.Attempt.READ);

    public final OriginKey key;

    /** Guarded by the {@link Schedule}'s lock. */
    public final List<ScheduledTarget> targets = new ArrayList<>(1);

    public volatile @Nullable LastReading lastReading;

    /** Until when, by the steady clock, a reading counts as under way on this or another server. */
    public volatile long readingUntil = Long.MIN_VALUE;

    /** Where the host was last found. */
    public volatile @Nullable InetAddress address;

    Origin(Destination destination) {
        key = destination.originKey();
        address = destination.address() == null ? destination.url().literal() : destination.address();
    }

    /**
     * The latest reading of robots.txt.
     *
     * @param reader the serial of the location that read it
     * @param addressForbidden whether that location was not allowed to dial the host
     * @param ownFault whether the reading failed on our side, in which case it is repeated before the next check
     */
    public record LastReading(
            RobotsReading robots,
            SlotWheel.Moment at,
            int reader,
            boolean addressForbidden,
            boolean verifyTls,
            boolean ownFault) {
        /** By whichever clock says more, so that neither a step back nor a suspension keeps old rules alive. */
        public Duration age(SlotWheel.Moment now) {
            return Duration.ofMillis(Math.max(now.wall() - at.wall(), now.steady() - at.steady()));
        }
    }

    public RobotsRules rules() {
        LastReading latest = lastReading;
        return latest == null ? RobotsRules.NONE : latest.robots().rules();
    }

    /**
     * The same reading, but with the present instance of the rules if they are equal, so that no URL is matched against them
     * again. Most sites have no rules for Vitrina, and share one instance.
     */
    public RobotsReading deduplicated(RobotsReading reading) {
        RobotsRules present = rules();
        return reading.equals(NO_RULES)
                ? NO_RULES
                : present.equals(reading.rules()) ? new RobotsReading(present, reading.attempt()) : reading;
    }

    /**
     * Whether the last reading is good enough for a check: it is not too old, and it did not fail where the check could
     * connect.
     */
    public boolean hasRulesFor(Request check, SlotWheel.Moment now) {
        LastReading latest = lastReading;
        InetAddress host = address;
        if (latest == null || latest.age(now).compareTo(RobotsReading.GOOD_FOR) >= 0) {
            return false;
        }
        boolean getsFurther = (latest.verifyTls() && !check.verifyTls())
                || (latest.addressForbidden() && host != null && check.policy().allows(host));
        return latest.robots().attempt() == RobotsReading.Attempt.READ || !getsFurther;
    }
}
