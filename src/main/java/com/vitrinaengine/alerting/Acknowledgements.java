package com.vitrinaengine.alerting;

import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.core.NotFound;
import com.vitrinaengine.history.Incidents;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Json;
import java.util.List;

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
                            "SELECT d.serial, d.workspace, c.name FROM deliveries d JOIN channels c ON c.serial = d.channel WHERE d.id = ?",
                            deliveryId)
                    .map((row, context) ->
                            new Sent(row.getLong("serial"), row.getLong("workspace"), row.getString("name")))
                    .findOne()
                    .orElseThrow(() -> new NotFound("link"));
            List<String> ids = Backlog.events(handle, sent.serial()).stream()
                    .flatMap(event -> Json.MAPPER.readTree(event.body()).at("/incident/id").stringValueOpt().stream())
                    .toList();
            return new Grant(
                    new Actor("link sent to " + sent.channel(), sent.workspace(), Role.EDITOR, null),
                    Incidents.withIds(handle, sent.workspace(), ids));
        });
    }

    public void use(String deliveryId, String signature) {
        Grant grant = open(deliveryId, signature);
        incidents.acknowledge(grant.actor(), grant.incidents());
    }
}
