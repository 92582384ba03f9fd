package com.vitrinaengine.alerting;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.alerting.delivery.DeliveryRows;
import com.vitrinaengine.alerting.event.EventDetails;
import com.vitrinaengine.alerting.message.Links;
import com.vitrinaengine.core.NotFound;
import com.vitrinaengine.history.Incidents;
import com.vitrinaengine.store.Database;
import java.util.List;
import java.util.stream.Stream;

/** The link in a message, by which whoever reads it acknowledges the outages that it told of. */
public record Acknowledgements(Database database, Links links, Incidents incidents) {
    public static final String PURPOSE = "acknowledge";

    /** @param actor stands for whoever holds the link */
    public record Grant(Actor actor, List<Incidents.Incident> incidents) {}

    public Grant open(String deliveryId, String signature) {
        links.verify(PURPOSE, deliveryId, signature);
        return database.read(handle -> {
            record Sent(long serial, long workspace, String channel) {}
            Sent sent = handle.select(
                            "SELECT d.serial, d.workspace, c.name FROM deliveries d JOIN channels c ON c.serial = d.channel WHERE d.id = ? AND NOT c.deleted",
                            deliveryId)
                    .map((row, context) ->
                            new Sent(row.getLong("serial"), row.getLong("workspace"), row.getString("name")))
                    .findOne()
                    .orElseThrow(() -> new NotFound("link"));
            List<String> ids = DeliveryRows.events(handle, sent.serial()).stream()
                    .flatMap(event -> Stream.ofNullable(
                            event.details() instanceof EventDetails.MonitorChange it ? it.incident() : null))
                    .map(EventDetails.IncidentRef::id)
                    .toList();
            // An outage that was announced once may have become another incident since, by flapping or a change of URL.
            List<String> present =
                    handle.select("""
        SELECT i.id FROM deliveries d JOIN threads t ON t.subject = d.subject AND t.topic = 'outage' AND t.channel = d.channel AND t.thread = d.thread
        JOIN monitors m ON m.id = d.subject JOIN incidents i ON i.monitor = m.serial AND i.ended_at IS NULL WHERE d.message = ?""", sent.serial()).mapTo(String.class).list();
            return new Grant(
                    new Actor("link sent to " + sent.channel(), sent.workspace(), Role.EDITOR, null),
                    Incidents.withIds(handle, sent.workspace(), ImmutableList.copyOf(Iterables.concat(ids, present))));
        });
    }

    public void use(String deliveryId, String signature) {
        Grant grant = open(deliveryId, signature);
        incidents.acknowledge(grant.actor(), grant.incidents());
    }
}
