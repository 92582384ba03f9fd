package com.vitrinaengine.alerting;

import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.alerting.message.Links;
import com.vitrinaengine.alerting.queue.SentMessage;
import com.vitrinaengine.history.Incidents;
import com.vitrinaengine.store.Database;
import java.util.List;

/** The link in a message, by which whoever reads it acknowledges the outages that it told of. */
public record Acknowledgements(Database database, Links links, Incidents incidents) {
    /** @param actor stands for whoever holds the link */
    public record Grant(Actor actor, List<Incidents.Incident> incidents) {}

    public Grant open(String deliveryId, String signature) {
        links.verify(Links.ACKNOWLEDGE, deliveryId, signature);
        return database.read(handle -> {
            SentMessage sent = SentMessage.get(handle, deliveryId);
            return new Grant(
                    new Actor("link sent to " + sent.channelName(), sent.workspace(), Role.EDITOR, null),
                    Incidents.withIds(handle, sent.workspace(), sent.incidentIds(handle)));
        });
    }

    public void use(String deliveryId, String signature) {
        Grant grant = open(deliveryId, signature);
        incidents.acknowledge(grant.actor(), grant.incidents());
    }
}
