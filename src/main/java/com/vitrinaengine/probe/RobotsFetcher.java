package com.vitrinaengine.probe;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.HttpRules;
import com.vitrinaengine.core.check.Observation;
import com.vitrinaengine.core.check.Outcome;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.net.AddressPolicy;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.core.robots.RobotsParser;
import com.vitrinaengine.core.robots.RobotsReading;
import com.vitrinaengine.core.robots.RobotsRules;
import com.vitrinaengine.egress.BodyReader;
import com.vitrinaengine.egress.Egress;
import com.vitrinaengine.egress.Exchange;
import com.vitrinaengine.egress.Request;
import com.vitrinaengine.egress.ResponseHead;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Reads an origin's robots.txt, following up to five redirects, each of them a request through egress. */
public final class RobotsFetcher {
    private static final int MAX_BYTES = 500 * 1024;
    private static final int MAX_REDIRECTS = 5;
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
    private static final Set<Integer> REFUSALS = Set.of(401, 403, 429);

    private final Egress egress;

    /** @param address where the origin itself was found */
    public record Fetched(RobotsReading reading, @Nullable InetAddress address, boolean ownFault) {}

    public RobotsFetcher(Egress egress) {
        this.egress = egress;
    }

    /**
     * @param job a check of the origin, whose address policy and certificate rule apply
     * @return nothing if the request could not begin within {@code startWithin}
     */
    public CompletableFuture<Optional<Fetched>> fetch(Job job, Duration timeout, Duration startWithin) {
        Request request =
                Request.get(job.url().withTarget("/robots.txt"), timeout, job.policy(), job.verifyTls(), startWithin);
        File file = new File();
        return egress.send(request, file)
                .thenCompose(first -> first.dropped()
                        ? CompletableFuture.completedFuture(Optional.empty())
                        : follow(request, first, file, 0)
                                .thenApply(reading ->
                                        Optional.of(new Fetched(reading, first.address(), ownFault(first)))));
    }

    /** Short by default, so that a site which hangs still gets its first check within ten seconds. */
    public static Duration firstTimeout(Job job) {
        return job.timeout().compareTo(HttpRules.DEFAULT.timeout()) > 0
                ? job.timeout()
                : Comparators.min(job.timeout(), Duration.ofSeconds(7));
    }

    private static boolean ownFault(Exchange exchange) {
        Fault fault = exchange.fault();
        return fault != null && fault.reason() == Reason.PROBE_FAULT;
    }

    private CompletableFuture<RobotsReading> follow(Request request, Exchange exchange, File file, int redirects) {
        ResponseHead head = exchange.head();
        String location = head != null && REDIRECTS.contains(head.status()) ? head.header("location") : null;
        if (location == null) {
            return CompletableFuture.completedFuture(reading(exchange, file));
        }
        WebUrl target;
        try {
            target = redirects < MAX_REDIRECTS ? request.url().resolve(location) : null;
        } catch (InvalidInput unusable) {
            target = null;
        }
        if (target == null) {
            return CompletableFuture.completedFuture(RobotsReading.unread(RobotsReading.Attempt.REFUSED));
        }
        // A public site must not be able to send us into the operator's network.
        AddressPolicy policy =
                AddressPolicy.isPublic(requireNonNull(exchange.address())) ? AddressPolicy.PUBLIC : request.policy();
        Request next = request.redirectedTo(
                target, request.timeout().minusMillis(exchange.timings().total() / 10), policy);
        File nextFile = new File();
        return egress.send(next, nextFile).thenCompose(answer -> follow(next, answer, nextFile, redirects + 1));
    }

    private static RobotsReading reading(Exchange exchange, File file) {
        int status = exchange.head() == null ? 0 : exchange.head().status();
        Fault fault = exchange.fault();
        if (REFUSALS.contains(status)
                || status / 100 == 3
                || (fault != null && fault.reason().outcome() == Outcome.BLOCKED)) {
            return RobotsReading.unread(RobotsReading.Attempt.REFUSED);
        }
        if (status / 100 == 4) {
            return new RobotsReading(RobotsRules.NONE, RobotsReading.Attempt.READ);
        }
        if (status / 100 != 2 || fault != null || exchange.reading() == Observation.Reading.UNKNOWN_CODING) {
            return RobotsReading.unread(RobotsReading.Attempt.FAILED);
        }
        return new RobotsReading(
                file.rules(exchange.reading() == Observation.Reading.WHOLE), RobotsReading.Attempt.READ);
    }

    private static final class File implements BodyReader {
        private final RobotsParser parser = new RobotsParser();
        private @Nullable BodyText text;

        @Override
        public int begin(ResponseHead head) {
            if (head.status() / 100 != 2) {
                return 0;
            }
            text = new BodyText("UTF-8", parser::feed); // RFC 9309 says so, whatever the header claims
            return MAX_BYTES;
        }

        @Override
        public void read(ByteBuffer bytes) {
            requireNonNull(text).read(bytes);
        }

        RobotsRules rules(boolean whole) {
            requireNonNull(text).end();
            return parser.finish(whole);
        }
    }
}
