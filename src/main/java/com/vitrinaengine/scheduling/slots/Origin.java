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

/** A scheme, host and port: what one robots.txt speaks for. */
public final class Origin {
    private static final RobotsReading NO_RULES = new RobotsReading(RobotsRules.NONE, RobotsReading.Attempt.READ);

    public final OriginKey key;

    /** Guarded by the {@link Schedule}'s lock. */
    public final List<ScheduledTarget> targets = new ArrayList<>(1);

    public volatile @Nullable Known known;

    /** Until when, by the steady clock, a reading is taken to be under way here or elsewhere. */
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
     * @param reader the serial of the location that made it
     * @param barred whether that location was not allowed to dial the host
     * @param ownFault whether it failed on our side, in which case it is made again before the next check
     */
    public record Known(
            RobotsReading robots,
            SlotWheel.Moment at,
            int reader,
            boolean barred,
            boolean verifyTls,
            boolean ownFault) {
        /** By whichever clock says more, so that neither a step back nor a suspension keeps old rules alive. */
        public Duration age(SlotWheel.Moment now) {
            return Duration.ofMillis(Math.max(now.wall() - at.wall(), now.steady() - at.steady()));
        }
    }

    public RobotsRules rules() {
        Known latest = known;
        return latest == null ? RobotsRules.NONE : latest.robots().rules();
    }

    /**
     * With the instance of the rules that it already has, if they are the same, so that no URL is matched against them again.
     * Most sites have none for us, and those share one reading.
     */
    public RobotsReading unlessUnchanged(RobotsReading reading) {
        RobotsRules present = rules();
        return reading.equals(NO_RULES)
                ? NO_RULES
                : present.equals(reading.rules()) ? new RobotsReading(present, reading.attempt()) : reading;
    }

    /** Whether its rules will do for a check: they are not too old, and the check could get no further than their reading did. */
    public boolean hasRulesFor(Request check, SlotWheel.Moment now) {
        Known latest = known;
        InetAddress host = address;
        if (latest == null || latest.age(now).compareTo(RobotsReading.GOOD_FOR) >= 0) {
            return false;
        }
        boolean getsFurther = (latest.verifyTls() && !check.verifyTls())
                || (latest.barred() && host != null && check.policy().allows(host));
        return latest.robots().attempt() == RobotsReading.Attempt.READ || !getsFurther;
    }
}
