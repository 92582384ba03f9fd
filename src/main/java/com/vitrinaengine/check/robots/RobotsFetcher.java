package com.vitrinaengine.check.robots;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import com.vitrinaengine.check.CheckSettings;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.Outcome;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.net.AddressPolicy;
import com.vitrinaengine.core.robots.RobotsParser;
import com.vitrinaengine.core.robots.RobotsReading;
import com.vitrinaengine.core.robots.RobotsRules;
import com.vitrinaengine.net.Egress;
import com.vitrinaengine.net.exchange.Exchange;
import com.vitrinaengine.net.exchange.Request;
import com.vitrinaengine.net.exchange.ResponseHead;
import com.vitrinaengine.net.http.BodyReader;
import com.vitrinaengine.net.http.BodyText;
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

    private static final Set<Integer> REFUSALS = Set.of(401, 403, 429);

    private final Egress egress;

    /** The result of one request for robots.txt.
     *
     * @param reading the result if no redirect is followed
     * @param redirect the Location to go on to, if there is one
     * @param ownFault whether the request failed on our side
     */
    public record Hop(
            RobotsReading reading,
            @Nullable String redirect,
            @Nullable InetAddress address,
            boolean ownFault,
            Duration took) {
        /** The result of a chain of redirects: this last hop's reading, with the first hop's address and fault. */
        Hop answering(Hop first) {
            return new Hop(reading, null, first.address, first.ownFault, took);
        }
    }

    public RobotsFetcher(Egress egress) {
        this.egress = egress;
    }

    /**
     * @param check a check of the origin, whose address policy and certificate rule apply
     * @return nothing if the request could not begin within {@code startWithin}
     */
    public CompletableFuture<Optional<Hop>> fetch(Request check, Duration timeout, Duration startWithin) {
        Request request = firstRequest(check, timeout, startWithin);
        return hop(request)
                .thenCompose(first -> first.isEmpty()
                        ? CompletableFuture.completedFuture(first)
                        : follow(request, first.get(), 0).thenApply(last -> Optional.of(last.answering(first.get()))));
    }

    public static Request firstRequest(Request check, Duration timeout, Duration startWithin) {
        return check.followedBy(check.url().withTarget("/robots.txt"), timeout, check.policy())
                .paced(startWithin, null);
    }

    /** Makes one request. Empty if it could not begin in time. */
    public CompletableFuture<Optional<Hop>> hop(Request request) {
        RobotsBody body = new RobotsBody();
        return egress.send(request, body).thenApply(exchange -> {
            ResponseHead head = exchange.head();
            String redirect =
                    head != null && ResponseHead.REDIRECTS.contains(head.status()) ? head.header("location") : null;
            Duration took = Duration.ofMillis(exchange.timings().total() / 10);
            Hop hop = new Hop(reading(exchange, body), redirect, exchange.address(), ownFault(exchange), took);
            return exchange.dropped() ? Optional.empty() : Optional.of(hop);
        });
    }

    /** The request that a hop's redirect calls for, if it may be made. */
    public static Optional<Request> next(Request request, Hop hop, int redirects) {
        if (hop.redirect() == null || hop.address() == null || redirects >= MAX_REDIRECTS) {
            return Optional.empty();
        }
        AddressPolicy policy = request.policy().afterAnswerFrom(hop.address());
        try {
            return Optional.of(request.followedBy(
                    request.url().resolve(hop.redirect()), request.timeout().minus(hop.took()), policy));
        } catch (InvalidInput unusable) {
            return Optional.empty();
        }
    }

    /** Short by default, so that a site which hangs still gets its first check within ten seconds. */
    public static Duration firstTimeout(Request check) {
        return check.timeout().compareTo(CheckSettings.DEFAULT_TIMEOUT) > 0
                ? check.timeout()
                : Comparators.min(check.timeout(), Duration.ofSeconds(7));
    }

    private static boolean ownFault(Exchange exchange) {
        Fault fault = exchange.fault();
        return fault != null && fault.reason() == Reason.PROBE_FAULT;
    }

    private CompletableFuture<Hop> follow(Request request, Hop hop, int redirects) {
        return next(request, hop, redirects)
                .map(next -> hop(next)
                        .thenCompose(answer -> answer.isEmpty()
                                ? CompletableFuture.completedFuture(hop)
                                : follow(next, answer.get(), redirects + 1)))
                .orElseGet(() -> CompletableFuture.completedFuture(hop));
    }

    private static RobotsReading reading(Exchange exchange, RobotsBody body) {
        int status = exchange.status();
        Fault fault = exchange.fault();
        if (REFUSALS.contains(status)
                || status / 100 == 3
                || (fault != null && fault.reason().outcome() == Outcome.BLOCKED)) {
            return RobotsReading.unread(RobotsReading.Attempt.REFUSED);
        }
        if (status / 100 == 4) {
            return new RobotsReading(RobotsRules.NONE, RobotsReading.Attempt.READ);
        }
        if (status / 100 != 2 || fault != null || exchange.extent() == Exchange.Extent.UNKNOWN_CODING) {
            return RobotsReading.unread(RobotsReading.Attempt.FAILED);
        }
        return new RobotsReading(body.rules(exchange.extent() == Exchange.Extent.WHOLE), RobotsReading.Attempt.READ);
    }

    private static final class RobotsBody implements BodyReader {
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
