package com.vitrinaengine.alerting.queue;

import com.vitrinaengine.alerting.event.Event;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Dialect;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Rows;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** Alerts that failed for good while their trouble goes on. The home page warns of each until it is sent, over or dismissed. */
public final class MissedAlerts {
    private static final int MAX_PER_WEBHOOK = 1000;

    /** A condition on the deliveries {@code d} and their channels {@code c}. If the channel is deleted, a later delivery to any channel ends the warning. */
    static final String CONDITION = """
            d.missed AND d.state = 'failed' AND NOT EXISTS (SELECT 1 FROM deliveries l WHERE l.subject = d.subject AND l.topic = d.topic AND d.topic <> ''
                AND l.workspace + 0 = d.workspace AND l.state || '' = 'delivered' AND l.event > d.event AND (c.deleted OR (l.channel = d.channel AND l.error IS NULL)))""";

    private MissedAlerts() {}

    /** @param failed the serials of deliveries that have just failed */
    static void mark(Handle handle, List<Long> failed) {
        handle.execute(
                "UPDATE deliveries SET missed = TRUE WHERE serial "
                        + Dialect.of(handle).inNumbers() + " AND NOT recovery AND EXISTS"
                        + " (SELECT 1 FROM threads t WHERE t.subject = deliveries.subject AND t.topic = deliveries.topic AND t.channel = deliveries.channel AND t.thread = deliveries.thread)",
                failed.toString());
    }

    /** Stops the warnings about the troubles that these events end. */
    public static void clearEnded(Handle handle, List<Event> ends) {
        Rows.write(
                handle,
                "UPDATE deliveries SET missed = FALSE WHERE missed AND workspace = ? AND subject = ? AND topic = ?",
                ends,
                event -> Rows.of(event.workspace(), event.subject(), Columns.code(event.topic())));
    }

    /** The ids of the events that a webhook did not take, which its next POST lists. */
    static List<String> notReportedToWebhook(Handle handle, long channel) {
        return handle.select(
                        "SELECT e.id FROM deliveries d JOIN events e ON e.serial = d.event WHERE d.channel = ? AND d.state = 'failed' AND NOT d.reported AND e.for_webhooks ORDER BY d.serial LIMIT ?",
                        channel,
                        MAX_PER_WEBHOOK)
                .mapTo(String.class)
                .list();
    }

    public static void reportedToWebhook(Handle handle, long channel, List<String> eventIds) {
        if (!eventIds.isEmpty()) {
            handle.execute(
                    "UPDATE deliveries SET reported = TRUE WHERE channel + 0 = ? AND event IN (SELECT serial FROM events WHERE id "
                            + Dialect.of(handle).inTexts() + ")",
                    channel,
                    Json.write(eventIds));
        }
    }
}
