package com.vitrinaengine.domains;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.collect.Maps;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.RedirectTarget;
import com.vitrinaengine.core.input.Choices;
import com.vitrinaengine.core.net.AddressPolicy;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.net.Egress;
import com.vitrinaengine.net.exchange.Exchange;
import com.vitrinaengine.net.exchange.Request;
import com.vitrinaengine.net.exchange.ResponseHead;
import com.vitrinaengine.net.http.WholeBody;
import com.vitrinaengine.store.Json;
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
        /** A missing node unless a whole document came. */
        JsonNode json() {
            boolean whole =
                    exchange.status() == 200 && exchange.fault() == null && exchange.extent() == Exchange.Extent.WHOLE;
            try {
                return whole ? Json.MAPPER.readTree(body.bytes()) : Json.MAPPER.missingNode();
            } catch (JacksonException e) {
                return Json.MAPPER.missingNode();
            }
        }

        Phrase failure() {
            if (exchange.fault() != null) {
                return exchange.fault().message();
            }
            return switch (exchange.status()) {
                case 200 ->
                    exchange.extent() == Exchange.Extent.CAPPED
                            ? Phrase.of("Its answer is larger than 1 MiB.")
                            : Phrase.of("Its answer is malformed.");
                case 429 -> Phrase.of("It answered 429, and is left alone for as long as it asks.");
                default -> Phrase.of("It answered {0}.", exchange.status());
            };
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
                    .exceptionally(bug -> noList(internalFailure(bug)));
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
        for (JsonNode service : fetched.json().path("services")) {
            service.path(1)
                    .valueStream()
                    .flatMap(it -> parseOrEmpty(it.stringValue("")).stream())
                    .max(Comparator.comparing(WebUrl::secure))
                    .ifPresent(url -> service.path(0)
                            .forEach(suffix -> servers.put(Ascii.toLowerCase(suffix.stringValue("")), url)));
        }
        if (!servers.isEmpty()) {
            AddressPolicy policy =
                    AddressPolicy.OPERATOR.afterAnswerFrom(fetched.exchange().address());
            return new Registries(servers, policy, egress.now().plus(LIST_GOOD_FOR), null);
        }
        if (previous != null && previous.failure() == null) {
            return new Registries(
                    previous.servers(), previous.policy(), egress.now().plus(LIST_RETRY_AFTER), null);
        }
        String host = egress.rdapBootstrap().host();
        return noList(Phrase.of("The list of registries could not be read from {0}.", host)
                .then(fetched.failure()));
    }

    private Registries noList(Phrase why) {
        return new Registries(Map.of(), AddressPolicy.PUBLIC, egress.now().plus(LIST_RETRY_AFTER), why);
    }

    private Reply reply(String server, DomainName domain, Fetched fetched) {
        int status = fetched.exchange().status();
        if (status == 404) {
            return answer(Registration.Presence.NOT_REGISTERED, null, List.of());
        }
        Phrase failed =
                Phrase.of("The registry at {0} could not be asked.", server).then(fetched.failure());
        ResponseHead head = fetched.exchange().head();
        double retryAfterSeconds = head == null ? 0 : head.retryAfter(egress.now());
        if (status == 429 || (status == 503 && retryAfterSeconds > 0)) {
            long seconds = Math.min((long) Math.ceil(retryAfterSeconds), MAX_PAUSE.toSeconds());
            return new Reply(null, failed, seconds <= 0 ? DEFAULT_PAUSE : Duration.ofSeconds(seconds));
        }
        JsonNode found = fetched.json();
        String name = found.path("ldhName").stringValue(domain.name()).replaceFirst("\\.$", "");
        boolean isDomain = Ascii.equalsIgnoreCase(found.path("objectClassName").stringValue(""), "domain")
                || found.has("ldhName")
                || found.has("events");
        if (!isDomain || !Ascii.equalsIgnoreCase(name, domain.name())) {
            return Reply.failed(failed);
        }
        try {
            return answer(Registration.Presence.REGISTERED, expiry(found), holds(found));
        } catch (InvalidInput unreadableDate) {
            return Reply.failed(failed);
        }
    }

    private static @Nullable Instant expiry(JsonNode domain) {
        return domain.path("events")
                .valueStream()
                .filter(it -> Ascii.equalsIgnoreCase(it.path("eventAction").stringValue(""), "expiration"))
                .map(it -> Choices.instant(it.path("eventDate").stringValue("")).truncatedTo(ChronoUnit.SECONDS))
                .min(Comparator.naturalOrder())
                .orElse(null);
    }

    private static List<String> holds(JsonNode domain) {
        return domain.path("status")
                .valueStream()
                .map(it ->
                        HOLD_STATUSES.get(Ascii.toLowerCase(it.stringValue("")).replaceAll("[ _-]", "")))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    private Reply answer(Registration.Presence presence, @Nullable Instant expiry, List<String> holds) {
        return new Reply(new Registration.Answer(egress.now(), presence, expiry, holds), null, null);
    }

    /** RFC 7480 lets a server send the client to another server. */
    private CompletableFuture<Fetched> fetch(Request request, String accept, int redirects) {
        WholeBody body = new WholeBody(MAX_BYTES);
        return egress.send(request.plusHeaders(Map.of("Accept", accept)), body).thenCompose(exchange -> {
            String location = exchange.status() / 100 == 3 && redirects < MAX_REDIRECTS
                    ? requireNonNull(exchange.head()).header("location")
                    : null;
            AddressPolicy policy = request.policy().afterAnswerFrom(exchange.address());
            return Optional.ofNullable(location)
                    .flatMap(it -> RedirectTarget.ifUsable(request.url(), it))
                    .map(next -> fetch(request.followedBy(next, request.timeout(), policy), accept, redirects + 1))
                    .orElseGet(() -> CompletableFuture.completedFuture(new Fetched(exchange, body)));
        });
    }

    private static Optional<WebUrl> parseOrEmpty(String url) {
        try {
            return Optional.of(WebUrl.parse(url));
        } catch (InvalidInput e) {
            return Optional.empty();
        }
    }
}
