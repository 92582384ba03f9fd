package com.vitrinaengine.optout;

import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.accounts.Audit;
import com.vitrinaengine.accounts.Workspaces;
import com.vitrinaengine.alerting.Channels;
import com.vitrinaengine.alerting.event.EventDetails;
import com.vitrinaengine.alerting.routing.AlertRouter;
import com.vitrinaengine.core.Throttle;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.net.OptOutScope;
import com.vitrinaengine.core.state.EventType;
import com.vitrinaengine.store.Database;
import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Opt-outs asked for by anyone, without proof. The operator is told, and a request that is left unanswered applies
 * itself. Nothing here looks at the monitors, so nothing can reveal whether a URL is one of them.
 */
public final class PublicRequests {
    private static final Logger LOG = LoggerFactory.getLogger(PublicRequests.class);

    private static final Actor NOBODY = Actor.operator("no answer in time");

    private final Database database;
    private final Audit audit;
    private final Channels channels;
    private final Duration delay;
    private final Time time;
    private final Throttle perClient;
    private final Throttle allClients;

    public PublicRequests(Database database, Audit audit, Channels channels, Duration delay, Time time) {
        this.database = database;
        this.audit = audit;
        this.channels = channels;
        this.delay = delay;
        this.time = time;
        perClient = new Throttle(10, Duration.ofHours(1), time);
        allClients = new Throttle(100, Duration.ofHours(1), time);
    }

    public Duration delay() {
        return delay;
    }

    /** Repeating a request that is pending or in force does nothing. In particular it does not restart the delay. */
    public void file(OptOutScope scope, @Nullable String note, @Nullable String contact, InetAddress client) {
        perClient.admit(Throttle.keyOf(client));
        allClients.admit("");
        database.update(handle -> {
            if (OptOutRows.live(handle, scope).isEmpty()) {
                Instant now = time.now();
                OptOut entry = OptOutRows.insert(handle, scope, note, contact, now, now.plus(delay));
                EventDetails details = new EventDetails.OfOptOut(entry.document(), null);
                AlertRouter.announce(handle, Workspaces.FIRST, EventType.OPT_OUT_REQUESTED, now, entry.id(), details);
                LOG.warn(
                        "Someone asked for requests to {} to stop. Apply or decline {} on the Opt-outs page.",
                        scope,
                        entry.id());
            }
        });
    }

    /**
     * Applies the requests whose delay has passed. The operator's own alert channels are exempt from these, or a
     * stranger could silence them.
     */
    public void applyDue() {
        if (database.read(handle -> OptOutRows.due(handle, time.now())).isEmpty()) {
            return;
        }
        database.update(handle -> {
            for (OptOut entry : OptOutRows.due(handle, time.now())) {
                OptOutRows.activateUnanswered(
                        handle, entry, NOBODY.name(), channels.anyOwnCoveredBy(handle, entry.scope()), time.now());
                audit.recordForInstance(
                        handle, NOBODY, "opt_out.applied", entry.scope().toString(), "");
                LOG.warn("Nobody answered the request {}, so requests to {} have stopped.", entry.id(), entry.scope());
            }
        });
    }
}
