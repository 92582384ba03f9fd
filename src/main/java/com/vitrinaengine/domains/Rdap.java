package com.vitrinaengine.domains;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.collect.Maps;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.RedirectTarget;
import com.vitrinaengine.core.input.Choices;
import com.vitrinaengine.core.net.AddressPolicy;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.net.Egress;
import com.vitrinaengine.net.exchange.Exchange;
import com.vitrinaengine.net.exchange.Request;
import com.vitrinaengine.net.http.WholeBody;
import com.vitrinaengine.store.Json;
import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Finds a domain's registry (RFC 9224) and asks it (RFC 9082), with signed requests. */
final class Rdap {
    /** The least time between two requests to one registry. */
    static final Duration GAP = Duration.ofSeconds(2);

    private static final int MAX_BYTES = 1 << 20;
    private static final int MAX_REDIRECTS = 3;
    private static final Duration LIST_GOOD_FOR = Duration.ofDays(1);
    private static final Duration LIST_RETRY_AFTER = Duration.ofMinutes(10);
    private static final Duration DEFAULT_PAUSE = Duration.ofHours(1);
    private static final Duration MAX_PAUSE = Duration.ofDays(1);

    /** The statuses that take a domain out of DNS, as RFC 8056 names them. The keys have no spaces, since some registries spell statuses as EPP does. */
    private static final Map<String, String> HOLD_STATUSES = Maps.uniqueIndex(
            List.of("client hold", "server hold", "redemption period", "pending restore", "pending delete"),
            it -> it.replace(" ", ""));

    private final Egress egress;
    private @Nullable CompletableFuture<Registries> list;

    /**
     * The outcome of a lookup: either an answer or a failure.
     *
     * @param pause for how long the registry asks to be left alone
     */
    record Reply(
            Registration.@Nullable Answer answer,
            @Nullable Phrase failure,
            @Nullable Duration pause) {
        static Reply failed(Phrase why) {
            return new Reply(null, why, null);
        }
    }

    /**
     * @param servers by the suffix that they serve
     * @param policy allows only public addresses if the list came from a public address, so that it cannot lead into the operator's network
     * @param failure why there is no list; null if there is one
     */
    record Registries(
            Map<String, WebUrl> servers,
            AddressPolicy policy,
            Instant goodUntil,
            @Nullable Phrase failure) {
        /** The server of the longest listed suffix of the domain. */
        Optional<WebUrl> serverOf(DomainName domain) {
            return Stream.iterate(domain.suffix(), it -> !it.isEmpty(), it -> it.replaceFirst("^[^.]*\\.?", ""))
                    .map(servers::get)
                    .filter(Objects::nonNull)
                    .findFirst();
        }
    }

    private record Fetched(Exchange exchange, WholeBody body) {
        int status() {
            return exchange.head() == null ? 0 : exchange.head().status();
        }
    }

    Rdap(Egress egress) {
        this.egress = egress;
    }

    /** Fetches the list unless it is fresh. If that fails, an older list goes on being used. */
    synchronized CompletableFuture<Registries> registries() {
        Registries previous = list == null ? null : list.getNow(null);
        if (list == null || (previous != null && egress.now().isAfter(previous.goodUntil()))) {
            Request request = Request.get(egress.rdapBootstrap(), Duration.ofSeconds(20), AddressPolicy.OPERATOR);
            list = fetch(request, "application/json", 0)
                    .thenApplyAsync(fetched -> registries(fetched, previous))
                    .exceptionally(bug -> new Registries(
                            Map.of(), AddressPolicy.PUBLIC, egress.now().plus(LIST_RETRY_AFTER), internalFailure(bug)));
        }
        return list;
    }

    /** The future always completes normally. */
    CompletableFuture<Reply> ask(Registries registries, DomainName domain, Duration timeout) {
        Optional<WebUrl> server = registries.serverOf(domain);
        if (server.isEmpty()) {
            return CompletableFuture.completedFuture(
                    registries.failure() != null
                            ? Reply.failed(registries.failure())
                            : answer(Registration.Presence.NO_RDAP, null, List.of()));
        }
        WebUrl url = server.get().withTarget(server.get().path().replaceFirst("/*$", "/") + "domain/" + domain.name());
        return fetch(Request.get(url, timeout, registries.policy()), "application/rdap+json, application/json", 0)
                .thenApplyAsync(fetched -> reply(url.host(), domain, fetched))
                .exceptionally(bug -> Reply.failed(internalFailure(bug)));
    }

    static Phrase internalFailure(Throwable bug) {
        LoggerFactory.getLogger(Rdap.class).error("Watching a domain failed inside Vitrina", bug);
        return Phrase.of("Something went wrong inside Vitrina. The server's log says what.");
    }

    private Registries registries(Fetched fetched, @Nullable Registries previous) {
        Map<String, WebUrl> servers = new HashMap<>();
        for (JsonNode service : json(fetched).path("services")) {
            service.path(1)
                    .valueStream()
                    .flatMap(it -> parseOrEmpty(it.stringValue("")).stream())
                    .max(Comparator.comparing(WebUrl::secure))
                    .ifPresent(url -> service.path(0)
                            .forEach(suffix -> servers.put(Ascii.toLowerCase(suffix.stringValue("")), url)));
        }
        if (!servers.isEmpty()) {
            return new Registries(
                    servers,
                    policyAfter(fetched, AddressPolicy.OPERATOR),
                    egress.now().plus(LIST_GOOD_FOR),
                    null);
        }
        Instant retry = egress.now().plus(LIST_RETRY_AFTER);
        return previous != null && previous.failure() == null
                ? new Registries(previous.servers(), previous.policy(), retry, null)
                : new Registries(
                        Map.of(),
                        AddressPolicy.PUBLIC,
                        retry,
                        Phrase.of(
                                        "The list of registries could not be read from {0}.",
                                        egress.rdapBootstrap().host())
                                .then(describeFailure(fetched)));
    }

    private Reply reply(String server, DomainName domain, Fetched fetched) {
        if (fetched.status() == 404) {
            return answer(Registration.Presence.NOT_REGISTERED, null, List.of());
        }
        Phrase failed =
                Phrase.of("The registry at {0} could not be asked.", server).then(describeFailure(fetched));
        double retryAfterSeconds = fetched.exchange().head() == null
                ? 0
                : fetched.exchange().head().retryAfter(egress.now());
        if (fetched.status() == 429 || (fetched.status() == 503 && retryAfterSeconds > 0)) {
            return new Reply(
                    null,
                    failed,
                    retryAfterSeconds <= 0
                            ? DEFAULT_PAUSE
                            : Duration.ofSeconds(
                                    (long) Math.ceil(Math.min(retryAfterSeconds, (double) MAX_PAUSE.toSeconds()))));
        }
        JsonNode found = json(fetched);
        String name = found.path("ldhName").stringValue(domain.name()).replaceFirst("\\.$", "");
        boolean isDomain = Ascii.equalsIgnoreCase(found.path("objectClassName").stringValue(""), "domain")
                || found.has("ldhName")
                || found.has("events");
        if (!isDomain || !Ascii.equalsIgnoreCase(name, domain.name())) {
            return Reply.failed(failed);
        }
        try {
            return answer(
                    Registration.Presence.REGISTERED,
                    found.path("events")
                            .valueStream()
                            .filter(it -> Ascii.equalsIgnoreCase(
                                    it.path("eventAction").stringValue(""), "expiration"))
                            .map(it -> Choices.instant(it.path("eventDate").stringValue(""))
                                    .truncatedTo(ChronoUnit.SECONDS))
                            .min(Comparator.naturalOrder())
                            .orElse(null),
                    found.path("status")
                            .valueStream()
                            .map(it -> HOLD_STATUSES.get(
                                    Ascii.toLowerCase(it.stringValue("")).replaceAll("[ _-]", "")))
                            .filter(Objects::nonNull)
                            .distinct()
                            .toList());
        } catch (InvalidInput unreadableDate) {
            return Reply.failed(failed);
        }
    }

    private Reply answer(Registration.Presence presence, @Nullable Instant expiry, List<String> holds) {
        return new Reply(new Registration.Answer(egress.now(), presence, expiry, holds), null, null);
    }

    /** RFC 7480 lets a server send the client to another server. */
    private CompletableFuture<Fetched> fetch(Request request, String accept, int redirects) {
        WholeBody body = new WholeBody(MAX_BYTES);
        return egress.send(request.plusHeaders(Map.of("Accept", accept)), body).thenCompose(exchange -> {
            Fetched fetched = new Fetched(exchange, body);
            String location = fetched.status() / 100 == 3 && redirects < MAX_REDIRECTS
                    ? requireNonNull(exchange.head()).header("location")
                    : null;
            return Optional.ofNullable(location)
                    .flatMap(it -> RedirectTarget.ifUsable(request.url(), it))
                    .map(next -> fetch(
                            request.followedBy(next, request.timeout(), policyAfter(fetched, request.policy())),
                            accept,
                            redirects + 1))
                    .orElseGet(() -> CompletableFuture.completedFuture(fetched));
        });
    }

    /** A server at a public address must not lead Vitrina into the operator's network. */
    private static AddressPolicy policyAfter(Fetched fetched, AddressPolicy policy) {
        InetAddress address = fetched.exchange().address();
        return address == null || AddressPolicy.isPublic(address) ? AddressPolicy.PUBLIC : policy;
    }

    /** A missing node unless a whole document came. */
    private static JsonNode json(Fetched fetched) {
        try {
            return fetched.status() == 200
                            && fetched.exchange().fault() == null
                            && fetched.exchange().extent() == Exchange.Extent.WHOLE
                    ? Json.MAPPER.readTree(fetched.body().bytes())
                    : Json.MAPPER.missingNode();
        } catch (JacksonException e) {
            return Json.MAPPER.missingNode();
        }
    }

    private static Phrase describeFailure(Fetched fetched) {
        Fault fault = fetched.exchange().fault();
        if (fault != null) {
            return fault.message();
        }
        if (fetched.status() != 200) {
            return fetched.status() == 429
                    ? Phrase.of("It answered 429, and is left alone for as long as it asks.")
                    : Phrase.of("It answered {0}.", fetched.status());
        }
        return fetched.exchange().extent() == Exchange.Extent.CAPPED
                ? Phrase.of("Its answer is larger than 1 MiB.")
                : Phrase.of("Its answer is malformed.");
    }

    private static Optional<WebUrl> parseOrEmpty(String url) {
        try {
            return Optional.of(WebUrl.parse(url));
        } catch (InvalidInput e) {
            return Optional.empty();
        }
    }
}
