package com.vitrinaengine.alerting.routing;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import com.vitrinaengine.alerting.event.Event;
import com.vitrinaengine.alerting.queue.DeliveryRows;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.check.Warning;
import com.vitrinaengine.core.state.EventType;
import com.vitrinaengine.store.AdvisoryLock;
import com.vitrinaengine.store.Dialect;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Randoms;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/**
 * Puts open outages to {@link RoutingDecision} again, and stores what it decides: reminders, escalation, and first
 * alerts that had to wait.
 */
public final class FollowUps {
    private static final int BATCH = 1000;

    private FollowUps() {}

    /** A channel that may be owed a follow-up about a monitor's outage, or one of the {@link LateWarnings}. */
    public record Owed(long workspace, String monitorId, String topic, RoutedChannel channel) {
        /** Empty for an outage. */
        public Optional<Warning.Code> warning() {
            return Arrays.stream(Warning.Code.values())
                    .filter(code -> Text.code(EventType.Topic.of(code)).equals(topic))
                    .findAny();
        }

        Threads.Key key() {
            return new Threads.Key(workspace, monitorId, topic);
        }
    }

    /** A warning that has been announced and has not ended. */
    public record AnnouncedWarning(String monitorId, Event.Audience route, Warning.Code code) {}

    /** An outage that has been announced and has not ended. */
    public record OpenOutage(String monitorId, Event.Audience route, Instant since) {}

    /**
     * How an outage stands when a follow-up is due.
     *
     * @param obstacles the reasons against sending a follow-up that lie with the monitor
     * @param event makes a follow-up of the given type
     */
    public record OutageStatus(
            long workspace,
            String monitorId,
            Event.Audience route,
            Set<RoutingReason> obstacles,
            Function<EventType, Event> event) {}

    /** Workspaces take turns, so that one with many reminders does not delay another's escalation. Warnings come last. */
    public static List<Owed> due(Handle handle, Instant now) {
        return select(
                handle,
                "t.due_at <= ? ORDER BY ROW_NUMBER() OVER (PARTITION BY t.workspace ORDER BY t.topic <> 'outage', t.due_at), t.due_at LIMIT ?",
                now.toEpochMilli(),
                BATCH);
    }

    /** @param outages of the monitors in {@code due}, in the order in which their follow-ups are to be queued */
    public static void send(Handle handle, List<Owed> due, List<OutageStatus> outages, Instant now) {
        ListMultimap<String, Owed> byMonitor = Multimaps.index(due, Owed::monitorId);
        Threads threads = new Threads(
                handle,
                outages.stream()
                        .flatMap(it -> Stream.concat(Stream.of(it.monitorId()), it.route().parentsDown().stream())));
        // A first alert is the outage's own event if that is still kept, so that a webhook gets the id which the API
        // has.
        Set<String> keptEvents = handle.select(
                        "SELECT e.id FROM threads t JOIN events e ON e.id = t.thread WHERE e.type || '' = 'monitor.down' AND t.subject "
                                + Dialect.of(handle).inTexts(),
                        Json.write(byMonitor.keySet()))
                .mapTo(String.class)
                .set();
        List<Event> newEvents = new ArrayList<>();
        List<DeliveryRows.Addressed> deliveries = new ArrayList<>();
        for (OutageStatus outage : outages) {
            List<AlertThread> parents =
                    threads.outagesOf(outage.workspace(), outage.route().parentsDown());
            for (Action action : threads.decide(
                    Threads.Key.outage(outage.workspace(), outage.monitorId()),
                    Lists.transform(byMonitor.get(outage.monitorId()), Owed::channel),
                    new Trigger.FollowUpDue(outage.route(), outage.obstacles(), parents),
                    now)) {
                Action.Send send = requireNonNull(action.send());
                Event event = outage.event().apply(send.type());
                if (send.type() == EventType.MONITOR_DOWN && keptEvents.contains(send.threadId())) {
                    event = event.withId(requireNonNull(send.threadId()));
                } else {
                    newEvents.add(event);
                }
                deliveries.add(
                        new DeliveryRows.Addressed(event, action.channel().serial(), send.threadId(), false));
            }
        }
        DeliveryRows.storeEvents(handle, newEvents, event -> false);
        DeliveryRows.queue(handle, deliveries, now);
        threads.store();
    }

    /** Moves a follow-up that threw to a later time. */
    public static void postpone(Handle handle, Owed failed, Instant now) {
        reschedule(handle, List.of(failed), new Trigger.FollowUpFailed(), now);
    }

    /**
     * Makes the held first alerts of these monitors due, and returns whether there are any.
     *
     * @param monitors the serials of monitors that have just failed again
     */
    public static boolean wakeHeld(Handle handle, List<Long> monitors, Instant now) {
        if (monitors.isEmpty()) {
            return false;
        }
        AdvisoryLock.EVENTS.take(handle);
        List<Owed> held = select(
                handle,
                "t.topic = 'outage' AND NOT t.heard AND t.due_at IS NULL AND t.subject IN (SELECT id FROM monitors WHERE serial "
                        + Dialect.of(handle).inNumbers() + ")",
                monitors.toString());
        if (!held.isEmpty()) {
            reschedule(handle, held, new Trigger.FailedAgain(), now);
        }
        return !held.isEmpty();
    }

    /** Has the workspace's open troubles routed again, after a monitor's tags or channels have changed. */
    public static void requestCatchUp(Handle handle, long workspace) {
        handle.execute("UPDATE channels SET catch_up = TRUE WHERE workspace = ? AND NOT deleted", workspace);
    }

    public static List<Long> workspacesToCatchUp(Handle handle) {
        return handle.select("SELECT DISTINCT workspace FROM channels WHERE catch_up")
                .mapTo(long.class)
                .list();
    }

    /** Plans what the channels that are new or changed are owed of the open outages and warnings. */
    public static void catchUp(
            Handle handle, long workspace, List<OpenOutage> outages, List<AnnouncedWarning> warnings, Instant now) {
        Set<Long> changed = handle.select(
                        "UPDATE channels SET catch_up = FALSE WHERE catch_up AND workspace = ? RETURNING serial",
                        workspace)
                .mapTo(long.class)
                .set();
        List<RoutedChannel> channels = RoutedChannel.all(handle, workspace).stream()
                .filter(channel -> changed.contains(channel.serial()))
                .toList();
        Threads threads = new Threads(
                handle,
                Stream.concat(
                        outages.stream().map(OpenOutage::monitorId),
                        warnings.stream().map(AnnouncedWarning::monitorId)));
        outages.forEach(outage -> threads.decide(
                Threads.Key.outage(workspace, outage.monitorId()),
                channels,
                new Trigger.RoutingChanged(outage.route(), outage.since(), Randoms.id("evt")),
                now));
        warnings.forEach(warning -> threads.decide(
                Threads.Key.of(workspace, warning.monitorId(), EventType.Topic.of(warning.code())),
                channels,
                new Trigger.RoutingChangedDuringWarning(warning.route(), Randoms.id("evt")),
                now));
        threads.store();
    }

    /** Applies a trigger that only moves due times, and sends nothing. */
    private static void reschedule(Handle handle, List<Owed> owed, Trigger trigger, Instant now) {
        Threads threads = new Threads(handle, owed.stream().map(Owed::monitorId));
        owed.forEach(it -> threads.decide(it.key(), List.of(it.channel()), trigger, now));
        threads.store();
    }

    private static List<Owed> select(Handle handle, String condition, Object... values) {
        return handle.select(
                        "SELECT t.workspace, t.subject, t.topic, " + RoutedChannel.COLUMNS
                                + " FROM threads t JOIN channels c ON c.serial = t.channel WHERE " + condition,
                        values)
                .map((row, context) -> new Owed(
                        row.getLong("workspace"),
                        row.getString("subject"),
                        row.getString("topic"),
                        RoutedChannel.read(row)))
                .list();
    }
}
