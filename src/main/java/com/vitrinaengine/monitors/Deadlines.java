package com.vitrinaengine.monitors;

import com.vitrinaengine.store.Rows;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.jdbi.v3.core.Handle;

/** The times after which monitors without a new result are overdue. */
public final class Deadlines {
    /** The longest timeout, and time to store the result. */
    private static final Duration TIME_TO_CHECK = Duration.ofMinutes(1);

    private Deadlines() {}

    /**
     * Gives monitors until their next check has had time to end. One that is overdue already stays so.
     *
     * @param nextChecks by the monitor's serial
     */
    public static void postpone(Handle handle, Map<Long, Instant> nextChecks, Instant now) {
        Rows.write(
                handle,
                "UPDATE monitor_pulses SET due_by = ? WHERE monitor = ? AND due_by >= ? AND due_by < ?",
                nextChecks.entrySet(),
                it -> {
                    long deadline = it.getValue().plus(TIME_TO_CHECK).toEpochMilli();
                    return Rows.of(deadline, it.getKey(), now.toEpochMilli(), deadline);
                });
    }
}
