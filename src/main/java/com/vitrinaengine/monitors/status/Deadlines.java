package com.vitrinaengine.monitors.status;

import com.vitrinaengine.store.Rows;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.jdbi.v3.core.Handle;

/** The times after which monitors without a new result are overdue. */
public final class Deadlines {
    /** The longest timeout, and time to store the result. */
    private static final Duration TIME_TO_CHECK = Duration.ofMinutes(1);

    /** A result is dated a little after its slot. */
    private static final Duration SLACK = Duration.ofSeconds(5);

    private Deadlines() {}

    /** @param interval the real time between the monitor's checks */
    public record NextCheck(Instant at, Duration interval) {}

    /**
     * Gives monitors until their next check has had time to end. A monitor that is overdue already stays so, and a monitor
     * that has missed a turn gets no more time, or a stream of edits could hide that it is not being checked.
     *
     * @param nextChecks by the monitor's serial
     */
    public static void postpone(Handle handle, Map<Long, NextCheck> nextChecks, Instant now) {
        Rows.write(
                handle,
                "UPDATE latest_checks SET due_by = ? WHERE monitor = ? AND due_by >= ? AND due_by < ? AND (shown = 'pending' OR checked_at > ?)",
                nextChecks.entrySet(),
                it -> {
                    NextCheck next = it.getValue();
                    long deadline = next.at().plus(TIME_TO_CHECK).toEpochMilli();
                    Instant twoTurnsBefore =
                            next.at().minus(next.interval().multipliedBy(2)).plus(SLACK);
                    return Rows.of(deadline, it.getKey(), now.toEpochMilli(), deadline, twoTurnsBefore.toEpochMilli());
                });
    }
}
