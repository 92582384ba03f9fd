package com.vitrinaengine.alerting.routing;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import com.vitrinaengine.alerting.Channels;
import com.vitrinaengine.alerting.channels.ChannelType;
import com.vitrinaengine.alerting.delivery.DeliveryRows;
import com.vitrinaengine.alerting.delivery.MissedAlerts;
import com.vitrinaengine.alerting.event.Event;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.state.Announcement;
import com.vitrinaengine.core.state.EventType;
import com.vitrinaengine.store.AdvisoryLock;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Dialect;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Rows;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Turns events into deliveries, within the transaction that caused them. It keeps a thread for each trouble that a
 * channel has heard of, and a recovery goes to those channels and no others.
 */
public final class AlertRouter {

    private final Handle handle;
    private final Instant now;
    private final Map<Long, List<RoutedChannel>> recipients = new HashMap<>();
    private final Map<Key, Told> threads = new HashMap<>();
    private final Set<Key> changed = new HashSet<>();
    private final List<DeliveryRows.Addressed> deliveries = new ArrayList<>();
    private final List<DeliveryRows.Addressed> resolvedPages = new ArrayList<>();

    private record Key(String subject, String topic, long channel, long workspace) {}

    /** @param dueAt when the next reminder or the escalation is. One that is held for a parent has none. */
    private record Told(
            String thread, boolean heard, @Nullable Long dueAt) {}

    private AlertRouter(Handle handle, Instant now) {
        this.handle = handle;
        this.now = now;
    }

    public static void route(Handle handle, List<Event> events, Instant now) {
        if (!events.isEmpty()) {
            new AlertRouter(handle, now).route(events);
        }
    }

    private void route(List<Event> events) {
        AdvisoryLock.EVENTS.take(handle);
        handle.select(
                        "SELECT * FROM threads WHERE subject "
                                + Dialect.of(handle).inTexts(),
                        Json.write(events.stream()
                                .flatMap(event ->
                                        Stream.concat(Stream.of(event.subject()), event.parentsDown().stream()))
                                .distinct()
                                .toList()))
                .map((row, context) -> Map.entry(
                        new Key(
                                row.getString("subject"),
                                row.getString("topic"),
                                row.getLong("channel"),
                                row.getLong("workspace")),
                        new Told(
                                row.getString("thread"),
                                row.getBoolean("heard"),
                                Columns.millis(Columns.instantOrNull(row, "due_at")))))
                .forEach(thread -> threads.put(thread.getKey(), thread.getValue()));
        for (Event event : events) {
            List<RoutedChannel> all =
                    recipients.computeIfAbsent(event.workspace(), workspace -> RoutedChannel.of(handle, workspace));
            // A channel with tags is often a client's, and hears of a failing one only if no other could.
            boolean ownSuffice = event.type() == EventType.CHANNEL_FAILING
                    && all.stream().anyMatch(it -> it.serves(null) && it.wants(event));
            all.stream().filter(it -> !ownSuffice || it.serves(null)).forEach(recipient -> offer(event, recipient));
        }
        DeliveryRows.storeEvents(
                handle, events, event -> event.announcement().audience() != Announcement.Audience.PEOPLE);
        DeliveryRows.queue(handle, deliveries, now);
        DeliveryRows.skipUnsentThreads(handle, resolvedPages);
        recipients.values().stream()
                .flatMap(List::stream)
                .filter(it -> it.archived() && deliveries.stream().anyMatch(end -> end.channel() == it.serial()))
                .forEach(it -> Channels.failPending(handle, it.serial()));
        MissedAlerts.over(
                handle,
                events.stream().filter(event -> event.type().isRecovery()).toList());
        Rows.write(
                handle,
                "DELETE FROM threads WHERE subject = ? AND topic = ? AND channel = ?",
                changed,
                key -> Rows.of(key.subject(), key.topic(), key.channel()));
        Rows.write(
                handle,
                "INSERT INTO threads (subject, topic, channel, workspace, thread, heard, due_at) VALUES (?, ?, ?, ?, ?, ?, ?)",
                Sets.intersection(changed, threads.keySet()),
                key -> {
                    Told told = requireNonNull(threads.get(key));
                    return Rows.of(
                            key.subject(),
                            key.topic(),
                            key.channel(),
                            key.workspace(),
                            told.thread(),
                            told.heard(),
                            told.dueAt());
                });
    }

    private void offer(Event event, RoutedChannel recipient) {
        EventType.Topic topic = event.topic();
        if (topic == null) {
            // It has no end, so it would leave a pager's alert open for ever.
            if (recipient.wants(event) && recipient.deliveryMode() != ChannelType.DeliveryMode.PAGER) {
                deliveries.add(new DeliveryRows.Addressed(event, recipient.serial(), null, false));
            }
            return;
        }
        Key key = new Key(event.subject(), Text.code(topic), recipient.serial(), event.workspace());
        Told told = threads.get(key);
        if (!recipient.takesAsEnd(event.type())) {
            if (recipient.wants(event)) {
                open(key, told, event, recipient);
            }
        } else if (told != null && recipient.isAmong(event.announcement().audience())) {
            threads.remove(key);
            changed.add(key);
            if (told.heard() && recipient.wantsEnd(event.type(), topic)) {
                DeliveryRows.Addressed end = new DeliveryRows.Addressed(event, recipient.serial(), told.thread(), true);
                deliveries.add(end);
                if (recipient.deliveryMode() == ChannelType.DeliveryMode.PAGER) {
                    resolvedPages.add(end);
                }
            }
        }
    }

    private void open(Key key, @Nullable Told before, Event event, RoutedChannel recipient) {
        String thread = before == null ? event.id() : before.thread();
        boolean held = event.type().routedAs() == EventType.MONITOR_DOWN
                && event.parentsDown().stream()
                        .anyMatch(parent ->
                                threads.containsKey(new Key(parent, key.topic(), key.channel(), key.workspace())));
        boolean heard = !(recipient.escalates() || held) || (before != null && before.heard());
        Duration wait =
                heard ? recipient.routing().remindEvery() : recipient.routing().escalateAfter();
        threads.put(
                key,
                new Told(
                        thread,
                        heard,
                        wait == null || event.type() != EventType.MONITOR_DOWN
                                ? null
                                : now.plus(wait).toEpochMilli()));
        changed.add(key);
        if (heard) {
            deliveries.add(new DeliveryRows.Addressed(event, recipient.serial(), thread, false));
        }
    }
}
