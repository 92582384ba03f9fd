package com.vitrinaengine.engine;

import com.vitrinaengine.core.net.AddressPolicy;
import com.vitrinaengine.core.robots.RobotsReading;
import com.vitrinaengine.core.schedule.NetworkWatch;
import com.vitrinaengine.core.schedule.Timetable;
import com.vitrinaengine.probe.Job;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A scheme, host and port: what one robots.txt speaks for. */
final class Origin {
    final String name;

    /** Guarded by the {@link Schedule}'s lock. */
    final List<Target> targets = new ArrayList<>(1);

    volatile @Nullable Known known;

    /** The reading that is under way, if one is. */
    volatile @Nullable CompletableFuture<?> reading;

    /** Where the host was last found; see {@link NetworkWatch#networkOf}. */
    volatile long network = NetworkWatch.UNKNOWN;

    Origin(String name) {
        this.name = name;
    }

    /**
     * The latest reading of robots.txt.
     *
     * @param policy how far that attempt was allowed to reach
     * @param ownFault whether it failed on our side, in which case it is made again before the next check
     */
    record Known(RobotsReading robots, Timetable.Moment at, AddressPolicy policy, boolean verifyTls, boolean ownFault) {
        /** By whichever clock says more, so that neither a step back nor a suspension keeps old rules alive. */
        Duration age(Timetable.Moment now) {
            return Duration.ofMillis(Math.max(now.wall() - at.wall(), now.steady() - at.steady()));
        }

        /** A check must not get further than the attempt to read robots.txt was allowed to. */
        boolean answersFor(Job job, Timetable.Moment now) {
            return age(now).compareTo(RobotsReading.GOOD_FOR) < 0
                    && (robots.attempt() == RobotsReading.Attempt.READ
                            || (policy.union(job.policy()) == policy && (job.verifyTls() || !verifyTls)));
        }
    }
}
