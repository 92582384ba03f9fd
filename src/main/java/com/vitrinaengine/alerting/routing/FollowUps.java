package com.vitrinaengine.alerting.routing;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import com.vitrinaengine.alerting.channels.ChannelType;
import com.vitrinaengine.alerting.delivery.DeliveryRows;
import com.vitrinaengine.alerting.event.Event;
import com.vitrinaengine.core.state.EventType;
import com.vitrinaengine.store.AdvisoryLock;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Dialect;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Randoms;
import com.vitrinaengine.store.Rows;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** What a channel is told of an outage after its start: reminders, escalation, and a first alert that had to wait. */
public final class FollowUps {
    private static final Duration LOOK_AGAIN = Duration.ofMinutes(1);
    private static final int BATCH = 1000;

    private FollowUps() {}

    /** @param heard false if this would be the channel's first alert about the outage */
    public record Due(String monitorId, String thread, boolean heard, RoutedChannel recipient) {
        public EventType type() {
            return heard
                    ? EventType.MONITOR_REMINDER
                    : recipient.escalates() ? EventType.MONITOR_ESCALATED : EventType.MONITOR_DOWN;
        }

        /** Whether the channel's routing, or the monitor's, has changed since so as to leave it out. */
        public boolean isUnwanted(Event.Route route) {
            return (heard && recipient.routing().remindEvery() == null) || !recipient.takesOutageOf(route);
        }
    }

    /** An outage that has been announced and has not ended. */
    public record Outage(String monitorId, Event.Route route, Instant since) {}

    /** Workspaces take turns, so that one with many reminders does not delay another's escalation. */
    public static List<Due> due(Handle handle, Instant now) {
        return handle.select(
                        "SELECT t.subject, t.thread, t.heard, " + RoutedChannel.COLUMNS
                                + " FROM threads t JOIN channels c ON c.serial = t.channel WHERE t.due_at <= ?"
                                + " ORDER BY ROW_NUMBER() OVER (PARTITION BY t.workspace ORDER BY t.due_at), t.due_at LIMIT ?",
                        now.toEpochMilli(),
                        BATCH)
                .map((row, context) -> new Due(
                        row.getString("subject"),
                        row.getString("thread"),
                        row.getBoolean("heard"),
                        RoutedChannel.read(row)))
                .list();
    }

    /** A first alert is the outage's own event if that is still kept, so that a webhook gets the id which the API has. */
    public static void send(Handle handle, Due due, Event event) {
        boolean original = event.type() == EventType.MONITOR_DOWN
                && handle.select(
                                "SELECT EXISTS (SELECT 1 FROM events WHERE id = ? AND type = ?)",
                                due.thread(),
                                event.type().code())
                        .mapTo(boolean.class)
                        .one();
        if (!original) {
            DeliveryRows.storeEvents(handle, List.of(event), it -> false);
        }
        DeliveryRows.queue(
                handle,
                List.of(new DeliveryRows.Addressed(
                        original ? event.withId(due.thread()) : event,
                        due.recipient().serial(),
                        due.thread(),
                        false)),
                event.at());
        Duration every = due.recipient().routing().remindEvery();
        set(handle, due, true, every == null ? null : event.at().plus(every));
    }

    /** A first alert waits for the monitor's next failed check instead: see {@link #wakeHeld}. */
    public static void postpone(Handle handle, Due due, Instant now) {
        set(handle, due, due.heard(), due.type() == EventType.MONITOR_DOWN ? null : now.plus(LOOK_AGAIN));
    }

    public static void cancel(Handle handle, Due due) {
        if (due.heard()) {
            set(handle, due, true, null);
        } else {
            handle.execute(
                    "DELETE FROM threads WHERE subject = ? AND topic = 'outage' AND channel = ?",
                    due.monitorId(),
                    due.recipient().serial());
        }
    }

    /**
     * Has the first alerts that are being held looked at again, and returns whether there are any.
     *
     * @param monitors the serials of some that have just failed again
     */
    public static boolean wakeHeld(Handle handle, List<Long> monitors) {
        if (monitors.isEmpty()) {
            return false;
        }
        AdvisoryLock.EVENTS.take(handle);
        return handle.execute(
                        "UPDATE threads SET due_at = 0 WHERE topic = 'outage' AND NOT heard AND due_at IS NULL AND subject IN (SELECT id FROM monitors WHERE serial "
                                + Dialect.of(handle).inNumbers() + ")",
                        monitors.toString())
                > 0;
    }

    /** Whether the channel has been told, or is about to be, of the outage of any of these monitors. */
    public static boolean knowsOfAny(Handle handle, Due due, List<String> monitorIds) {
        return !monitorIds.isEmpty()
                && handle.select(
                                "SELECT EXISTS (SELECT 1 FROM threads WHERE topic = 'outage' AND channel + 0 = ? AND subject "
                                        + Dialect.of(handle).inTexts() + ")",
                                due.recipient().serial(),
                                Json.write(monitorIds))
                        .mapTo(boolean.class)
                        .one();
    }

    /** For when it has changed which monitors a workspace's channels serve. */
    public static void requestCatchUp(Handle handle, long workspace) {
        handle.execute("UPDATE channels SET catch_up = TRUE WHERE workspace = ? AND NOT deleted", workspace);
    }

    public static List<Long> workspacesToCatchUp(Handle handle) {
        return handle.select("SELECT DISTINCT workspace FROM channels WHERE catch_up")
                .mapTo(long.class)
                .list();
    }

    /**
     * Schedules what the channels that are new or changed are owed of the open outages. A webhook is owed nothing: it is
     * told of changes, and can ask the API how things stand.
     */
    public static void catchUp(Handle handle, long workspace, List<Outage> outages, Instant now) {
        Set<Long> changed = handle.select(
                        "UPDATE channels SET catch_up = FALSE WHERE catch_up AND workspace = ? RETURNING serial",
                        workspace)
                .mapTo(long.class)
                .set();
        for (RoutedChannel recipient : RoutedChannel.of(handle, workspace)) {
            if (changed.contains(recipient.serial()) && recipient.deliveryMode() != ChannelType.DeliveryMode.WEBHOOK) {
                catchUp(
                        handle,
                        workspace,
                        recipient,
                        outages.stream()
                                .filter(it -> recipient.takesOutageOf(it.route()))
                                .toList(),
                        now);
            }
        }
    }

    /** Of a monitor that is gone for good. */
    public static void forget(Handle handle, String monitorId) {
        handle.execute("DELETE FROM threads WHERE subject = ?", monitorId);
    }

    private static void catchUp(
            Handle handle, long workspace, RoutedChannel recipient, List<Outage> outages, Instant now) {
        // An outage can seem to begin in the future, if the clock has stepped back since.
        Duration first = requireNonNullElse(recipient.routing().escalateAfter(), Duration.ZERO);
        Rows.write(
                handle,
                """
                INSERT INTO threads (subject, topic, channel, workspace, thread, heard, due_at) VALUES (?, 'outage', ?, ?, ?, FALSE, ?)
                ON CONFLICT (subject, topic, channel) DO UPDATE SET due_at = excluded.due_at WHERE NOT threads.heard""",
                outages,
                it -> Rows.of(
                        it.monitorId(),
                        recipient.serial(),
                        workspace,
                        Randoms.id("evt"),
                        Comparators.min(it.since(), now).plus(first).toEpochMilli()));
        Duration every = recipient.routing().remindEvery();
        if (every != null) {
            Rows.write(
                    handle,
                    "UPDATE threads SET due_at = ? WHERE subject = ? AND topic = 'outage' AND channel = ? AND heard AND (due_at IS NULL OR due_at > ?)",
                    outages,
                    it -> Rows.of(
                            Comparators.min(it.since(), now).plus(every).toEpochMilli(),
                            it.monitorId(),
                            recipient.serial(),
                            now.plus(every).toEpochMilli()));
        }
    }

    private static void set(Handle handle, Due due, boolean heard, @Nullable Instant next) {
        handle.execute(
                "UPDATE threads SET heard = ?, due_at = ? WHERE subject = ? AND topic = 'outage' AND channel = ?",
                heard,
                Columns.millis(next),
                due.monitorId(),
                due.recipient().serial());
    }
}
