package com.vitrinaengine.scheduling.remote;

import com.vitrinaengine.accounts.Workspaces;
import com.vitrinaengine.alerting.event.Event;
import com.vitrinaengine.alerting.event.EventDetails;
import com.vitrinaengine.alerting.routing.AlertRouter;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.state.EventType;
import com.vitrinaengine.net.dns.DnsClient;
import com.vitrinaengine.probes.Location;
import com.vitrinaengine.probes.Probes;
import com.vitrinaengine.probes.RemoteProbe;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.verify.AddressVerifier;
import com.vitrinaengine.verify.Verification;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the operator, once, when a remote probe stops working and when it is back, and checks the probes' reverse DNS. */
public final class ProbeWatcher {
    private static final Logger LOG = LoggerFactory.getLogger(ProbeWatcher.class);

    /** Long enough for a probe to be restarted without waking anybody. */
    private static final Duration NOTICE_AFTER = Duration.ofSeconds(60);

    private static final Duration REVERSE_DNS_EVERY = Duration.ofHours(1);

    private final Database database;
    private final Probes probes;
    private final Time time;
    private final @Nullable String rdnsSuffix;
    private final @Nullable InetSocketAddress dnsServer;
    private OptionalLong listeningSince = OptionalLong.empty();

    public ProbeWatcher(
            Database database,
            Probes probes,
            Time time,
            @Nullable String rdnsSuffix,
            @Nullable InetSocketAddress dnsServer) {
        this.database = database;
        this.probes = probes;
        this.time = time;
        this.rdnsSuffix = rdnsSuffix;
        this.dnsServer = dnsServer;
    }

    public void checkProbes() {
        // No probe can be heard while the server or the database is down, so silence counts only from when both are
        // back.
        long since = listeningSince.orElse(time.steadyMillis());
        listeningSince = OptionalLong.empty();
        List<RemoteProbe> all = probes.all();
        listeningSince = OptionalLong.of(since);
        for (RemoteProbe probe : all) {
            if (probe.revoked() && probe.announcedDown()) {
                announce(probe, false, event(probe.location(), EventType.PROBE_CLOSED, null, "revoked", time.now()));
            } else if (!probe.revoked() && probe.seenAt() != null) {
                boolean silent = probe.isSilent(time.now(), NOTICE_AFTER);
                boolean down = silent || probe.condition() != RemoteProbe.Condition.WORKING;
                if (down != probe.announcedDown()
                        && (!silent || time.steadyMillis() - since >= NOTICE_AFTER.toMillis())) {
                    announce(probe, down, event(probe.location(), down, message(probe, silent), time.now()));
                }
                checkReverseDns(probe);
            }
        }
    }

    private static Phrase message(RemoteProbe probe, boolean silent) {
        String name = probe.location().name();
        return silent
                ? Phrase.of("The probe {0} has gone silent. Other locations take over its checks where they can.", name)
                : switch (probe.condition()) {
                    case CLOCK_OFF ->
                        Phrase.of(
                                "The probe {0} has stopped checking, because its clock is wrong. Other locations take over its checks where they can.",
                                name);
                    case NO_NETWORK ->
                        Phrase.of(
                                "The probe {0} has lost its network. Sites that it cannot reach count as not observed.",
                                name);
                    case WORKING -> Phrase.of("The probe {0} is working again.", name);
                };
    }

    private void announce(RemoteProbe probe, boolean down, Event event) {
        database.update(handle -> {
            if (Probes.markAnnounced(handle, probe, down)) {
                Optional.ofNullable(event.details().message()).ifPresent(message -> LOG.warn("{}", message));
                AlertRouter.route(handle, List.of(event), time.now());
            }
        });
    }

    public static Event event(Location location, boolean down, Phrase message, Instant now) {
        return event(location, down ? EventType.PROBE_DOWN : EventType.PROBE_UP, message, null, now);
    }

    private static Event event(
            Location location, EventType type, @Nullable Phrase message, @Nullable String reason, Instant now) {
        EventDetails details = new EventDetails.OfProbe(new EventDetails.ProbeRef(location.name()), message, reason);
        return Event.of(Workspaces.FIRST, type, now, location.name(), details);
    }

    private void checkReverseDns(RemoteProbe probe) {
        String suffix = rdnsSuffix;
        InetAddress address = probe.address();
        RemoteProbe.ReverseDns last = probe.reverseDns();
        if (suffix != null
                && address != null
                && (last == null || last.checkedAt().plus(REVERSE_DNS_EVERY).isBefore(time.now()))) {
            try (DnsClient dns = new DnsClient(dnsServer, time)) {
                Verification finding = AddressVerifier.verify(dns, address, suffix);
                probes.recordReverseDns(probe, Text.code(finding.kind()), finding.why());
            }
        }
    }
}
