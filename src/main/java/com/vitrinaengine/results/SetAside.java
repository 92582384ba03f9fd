package com.vitrinaengine.results;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.monitors.Monitor;
import com.vitrinaengine.monitors.MonitorRows;
import com.vitrinaengine.monitors.MonitorWithStatus;
import com.vitrinaengine.monitors.status.Status;
import com.vitrinaengine.store.Database;
import java.time.Instant;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes a monitor that Vitrina cannot work with out of the way of the others. The monitor becomes unknown, shows the cause,
 * and is announced as unchecked. That ends with its next stored result, or when a person saves it.
 */
public final class SetAside {
    private static final Logger LOG = LoggerFactory.getLogger(SetAside.class);

    private SetAside() {}

    /** For a monitor that was read with {@link Monitor#damage}. Does nothing if the monitor has been saved since. */
    public static void damaged(Handle handle, Monitor monitor, Instant now) {
        if (MonitorRows.bySerial(handle, monitor.serial()).monitor().revision() == monitor.revision()) {
            monitor(handle, monitor.serial(), requireNonNull(monitor.damage()), null, now);
        }
    }

    /** Sets a monitor aside because processing it threw an exception. */
    public static void afterFailure(Handle handle, long serial, Throwable failure, Instant now) {
        Phrase cause = Phrase.of(
                "Vitrina failed while working on this monitor, and has set it aside. The server's log says why. Look at its settings and save it, or delete it.");
        monitor(handle, serial, cause, failure, now);
    }

    /** Does nothing to a monitor that is paused or removed, or that has been set aside for the same cause. */
    public static void monitor(Handle handle, long serial, Phrase cause, @Nullable Throwable failure, Instant now) {
        // A passive monitor would otherwise stay first in the queue of due evaluations.
        handle.execute("UPDATE passive_monitors SET due_at = NULL, next_at = NULL WHERE monitor = ?", serial);
        MonitorWithStatus stored = MonitorRows.bySerial(handle, serial);
        Phrase shown = requireNonNullElse(stored.monitor().damage(), cause);
        if (stored.monitor().isChecked() && !shown.equals(stored.status().causeOfSettingAside())) {
            if (failure instanceof JdbiException) {
                // The exception's message would quote the statement's values.
                LOG.error("The monitor {} is set aside: {}.", stored.monitor().id(), Database.describe(failure));
            } else {
                LOG.error("The monitor {} is set aside. {}", stored.monitor().id(), shown, failure);
            }
            Status status = stored.status().setAside(shown);
            UncheckedMonitors.announce(handle, List.of(new MonitorWithStatus(stored.monitor(), status)), now);
        }
    }
}
