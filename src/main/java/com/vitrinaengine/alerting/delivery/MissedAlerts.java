package com.vitrinaengine.alerting.delivery;

import com.vitrinaengine.alerting.event.Event;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Dialect;
import com.vitrinaengine.store.Rows;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** Alerts that failed for good while their trouble goes on. The home page warns of each until it is sent, over or dismissed. */
public final class MissedAlerts {
    /** A condition on the deliveries {@code d} and their channels {@code c}. Where the channel is deleted, any other may stand in. */
    public static final String CONDITION = """
            d.missed AND d.state = 'failed' AND NOT EXISTS (SELECT 1 FROM deliveries l WHERE l.subject = d.subject AND l.topic = d.topic AND d.topic <> ''
                AND l.workspace + 0 = d.workspace AND l.state || '' = 'delivered' AND l.event > d.event AND (c.deleted OR (l.channel = d.channel AND l.error IS NULL)))""";

    private MissedAlerts() {}

    /** @param failed the serials of deliveries that have just failed */
    public static void mark(Handle handle, List<Long> failed) {
        handle.execute(
                "UPDATE deliveries SET missed = TRUE WHERE serial "
                        + Dialect.of(handle).inNumbers() + " AND NOT recovery AND EXISTS"
                        + " (SELECT 1 FROM threads t WHERE t.subject = deliveries.subject AND t.topic = deliveries.topic AND t.channel = deliveries.channel AND t.thread = deliveries.thread)",
                failed.toString());
    }

    public static void over(Handle handle, List<Event> ends) {
        Rows.write(
                handle,
                "UPDATE deliveries SET missed = FALSE WHERE missed AND workspace = ? AND subject = ? AND topic = ?",
                ends,
                event -> Rows.of(event.workspace(), event.subject(), Columns.code(event.topic())));
    }
}
