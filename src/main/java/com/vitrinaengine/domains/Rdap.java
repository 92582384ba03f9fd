package com.vitrinaengine.domains;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.RedirectTarget;
import com.vitrinaengine.core.net.AddressPolicy;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.domains.RegistryAnswer.Presence;
import com.vitrinaengine.net.Egress;
import com.vitrinaengine.net.exchange.Exchange;
import com.vitrinaengine.net.exchange.Request;
import com.vitrinaengine.net.exchange.ResponseHead;
import com.vitrinaengine.net.http.WholeBody;
import com.vitrinaengine.store.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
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

    private final Egress egress;
    private @Nullable CompletableFuture<Registries> list;

    /**
     * The outcome of a lookup: either an answer or a failure.
     *
     * @param notRdap whether the server responded, but with something that is not RDAP
     * @param pause for how long the registry asks to be left alone
     */
    record Reply(
            @Nullable RegistryAnswer answer,
            @Nullable Phrase failure,
            boolean notRdap,
            @Nullable Duration pause) {
        static Reply of(RegistryAnswer answer) {
            return new Reply(answer, null, false, null);
        }

        static Reply failed(Phrase why) {
            return new Reply(null, why, false, null);
        }

        static Reply notRdap(Phrase why) {
            return new Reply(null, why, true, null);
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
        boolean isWhole() {
            return exchange.fault() == null && exchange.extent() == Exchange.Extent.WHOLE;
        }

        /** A missing node unless a whole document came with this status. */
        JsonNode json(int status) {
            try {
                return exchange.status() == status && isWhole()
                        ? Json.MAPPER.readTree(body.bytes())
                        : Json.MAPPER.missingNode();
            } catch (JacksonException e) {
                return Json.MAPPER.missingNode();
            }
        }

        /** Whether a 404 is the registry's word, and not the error page of a proxy or of a service that has moved. RFC 7480 lets it have no body. */
        boolean isRdapNotFound() {
            String type = Ascii.toLowerCase(
                    Strings.nullToEmpty(requireNonNull(exchange.head()).header("content-type")));
            if (isWhole() && new String(body.bytes(), UTF_8).isBlank()) {
                return !type.contains("html");
            }
            JsonNode error = json(404);
            return error.isObject()
                    && (type.contains("rdap")
                            || error.isEmpty()
                            || error.has("errorCode")
                            || error.has("rdapConformance"));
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
                            : Reply.of(RegistryAnswer.of(Presence.NO_RDAP, egress.now())));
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
        for (JsonNode service : fetched.json(200).path("services")) {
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
        if (status == 404 && fetched.exchange().fault() == null) {
            return fetched.isRdapNotFound()
                    ? Reply.of(RegistryAnswer.of(Presence.NOT_REGISTERED, egress.now()))
                    : Reply.notRdap(
                            Phrase.of("The server at {0} answered 404, with something that is not RDAP.", server));
        }
        Phrase failed =
                Phrase.of("The registry at {0} could not be asked.", server).then(fetched.failure());
        ResponseHead head = fetched.exchange().head();
        double retryAfterSeconds = head == null ? 0 : head.retryAfter(egress.now());
        if (status == 429 || (status == 503 && retryAfterSeconds > 0)) {
            long seconds = Math.min((long) Math.ceil(retryAfterSeconds), MAX_PAUSE.toSeconds());
            return new Reply(null, failed, false, seconds <= 0 ? DEFAULT_PAUSE : Duration.ofSeconds(seconds));
        }
        JsonNode found = fetched.json(200);
        String name = found.path("ldhName").stringValue(domain.name()).replaceFirst("\\.$", "");
        boolean isDomain = Ascii.equalsIgnoreCase(found.path("objectClassName").stringValue(""), "domain")
                || found.has("ldhName")
                || found.has("events");
        if (!isDomain || !Ascii.equalsIgnoreCase(name, domain.name())) {
            // A server answers 400 to a name that it does not take for a domain, such as one under another registry's
            // suffix.
            boolean useless = status == 400 || (status == 200 && fetched.isWhole());
            return useless ? Reply.notRdap(failed) : Reply.failed(failed);
        }
        try {
            return Reply.of(RegistryAnswer.read(found, egress.now()));
        } catch (InvalidInput unreadableDate) {
            return Reply.failed(failed);
        }
    }

    /** RFC 7480 lets a server send the client to another server. */
    private CompletableFuture<Fetched> fetch(Request request, String accept, int redirects) {
        WholeBody body = new WholeBody(status -> status == 200 || status == 404 ? MAX_BYTES : 0);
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
