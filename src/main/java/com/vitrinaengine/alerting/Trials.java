package com.vitrinaengine.alerting;

import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.accounts.Workspace;
import com.vitrinaengine.accounts.Workspaces;
import com.vitrinaengine.alerting.channel.Message;
import com.vitrinaengine.alerting.channel.Receipt;
import com.vitrinaengine.core.Throttle;
import com.vitrinaengine.core.state.EventType;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** "Send a test": one attempt, made at once and past the queue, whose result is waited for and logged. */
public final class Trials {
    private final Database database;
    private final Sender sender;
    private final Throttle throttle;

    public Trials(Database database, Sender sender) {
        this.database = database;
        this.sender = sender;
        throttle = new Throttle(30, Duration.ofMinutes(1), sender.time());
    }

    public Deliveries.Delivery send(Actor actor, String channelId) {
        AlertChannel channel = sender.channels().get(actor.workspace(), channelId);
        throttle.admit(String.valueOf(actor.workspace()));
        Event event = Event.of(
                actor.workspace(),
                EventType.CHANNEL_TEST,
                sender.time().now(),
                channel.id(),
                Json.object("channel", channel.summary()));
        Workspace workspace = database.read(handle -> Workspaces.bySerial(handle, actor.workspace()));
        Receipt receipt = sender.send(
                        channel,
                        workspace,
                        event.id(),
                        List.of(new Message.Notice(event.id(), event.type(), event.body())))
                .join()
                .last();
        return database.write(handle -> {
            Instant now = sender.time().now();
            Sorter.store(handle, List.of(new Sorter.Addressed(event, channel.serial(), null)), now);
            Deliveries.Delivery stored = Deliveries.get(
                    handle,
                    actor.workspace(),
                    handle.select(
                                    "SELECT d.id FROM deliveries d JOIN events e ON e.serial = d.event WHERE e.id = ?",
                                    event.id())
                            .mapTo(String.class)
                            .one());
            Backlog.record(handle, stored.serial(), receipt, now, null);
            Backlog.flag(handle, channel, receipt, now);
            return Deliveries.get(handle, actor.workspace(), stored.id());
        });
    }
}
