package com.vitrinaengine.supervisor;

import static java.util.Objects.requireNonNull;

import com.vitrinaengine.alerting.channels.SendResult;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.net.AddressPolicy;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.net.Egress;
import com.vitrinaengine.net.exchange.Exchange;
import com.vitrinaengine.net.exchange.Request;
import com.vitrinaengine.net.exchange.ResponseHead;
import com.vitrinaengine.net.http.BodyReader;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Calls an outside service once a minute while all is well, so that the service notices when this machine is dead. */
public final class Watchdog {
    private static final Logger LOG = LoggerFactory.getLogger(Watchdog.class);
    private static final long EVERY_MILLIS = 60_000;
    private static final Duration TIMEOUT = Duration.ofSeconds(20);

    private final WebUrl url;
    private final Egress egress;
    private final BooleanSupplier allWell;
    private final Time time;
    private long nextCallAt;
    private volatile boolean inFlight;
    private volatile @Nullable Phrase failure;

    public Watchdog(WebUrl url, Egress egress, BooleanSupplier allWell, Time time) {
        this.url = url;
        this.egress = egress;
        this.allWell = allWell;
        this.time = time;
        // Not at once: a server that crashes soon after each start must not pass for a healthy one.
        nextCallAt = time.steadyMillis() + EVERY_MILLIS;
    }

    /** Never blocks. */
    public void callIfDue() {
        long late = time.steadyMillis() - nextCallAt;
        if (late < 0 || inFlight || !allWell.getAsBoolean()) {
            return;
        }
        // A delay within the loop's own interval does not shift the schedule.
        nextCallAt += EVERY_MILLIS + (late > 1500 ? late : 0);
        inFlight = true;
        var unused = egress.send(Request.get(url, TIMEOUT, AddressPolicy.OPERATOR), BodyReader.NONE)
                .thenAccept(this::recordOutcome);
    }

    public boolean idle() {
        return !inFlight;
    }

    /** Why the latest call failed. It does not quote the URL, whose path is a secret. */
    public Optional<Phrase> failure() {
        return Optional.ofNullable(failure);
    }

    private void recordOutcome(Exchange exchange) {
        ResponseHead head = exchange.head();
        Phrase error = head != null
                ? SendResult.answered(head.status()).error()
                : requireNonNull(exchange.fault()).message();
        if (error != null && failure == null) {
            LOG.warn("The call to the watchdog failed: {}", error);
        }
        failure = error;
        inFlight = false;
    }
}
