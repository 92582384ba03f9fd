package com.vitrinaengine.verify;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.collect.Iterables;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.identity.KeyFile;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.greenbytes.http.sfv.InnerList;
import org.greenbytes.http.sfv.Item;
import org.greenbytes.http.sfv.ListElement;
import org.greenbytes.http.sfv.ParseException;
import org.greenbytes.http.sfv.Parser;
import org.jspecify.annotations.Nullable;

/** Verifies a Web Bot Auth request as a site would, whoever signed it. */
public final class RequestVerifier {
    private static final Duration CLOCK_SKEW = Duration.ofSeconds(60);
    private static final int MAX_SIGNATURES = 5;

    private final KeySource source;

    /**
     * Where a signature says that its keys are.
     *
     * @param type how the URL leads to them; "directory" unless the header says otherwise
     */
    record Agent(String url, String type) {}

    interface KeySource {
        KeySet keys(@Nullable Agent agent) throws Verification.Stop;
    }

    private RequestVerifier(KeySource source) {
        this.source = source;
    }

    public static RequestVerifier with(KeySet keys) {
        return new RequestVerifier(agent -> keys);
    }

    public static RequestVerifier fetching(DirectoryFetcher fetcher) {
        return new RequestVerifier(fetcher::keysOf);
    }

    /** If the request has several signatures the best result counts, since each is valid on its own. */
    public Verification verify(Capture request, Instant at) {
        try {
            if (request.field("signature-input").isEmpty()
                    && request.field("signature").isEmpty()) {
                throw Verification.unverified("The request has no signature, so its User-Agent is only a claim.");
            }
            Map<String, ListElement<?>> inputs = dictionary(request, "Signature-Input");
            Map<String, ListElement<?>> signatures = dictionary(request, "Signature");
            return inputs.entrySet().stream()
                    .filter(input -> "web-bot-auth".equals(SignatureBase.parameter(input.getValue(), "tag")))
                    .limit(MAX_SIGNATURES)
                    .map(input ->
                            verifyOne(request, input.getKey(), input.getValue(), signatures.get(input.getKey()), at))
                    .min(Comparator.comparing(Verification::kind))
                    .orElseThrow(() -> Verification.invalid(
                            "No signature has tag=\"web-bot-auth\", so none was made to identify a bot."));
        } catch (Verification.Stop stop) {
            return stop.finding();
        }
    }

    private Verification verifyOne(
            Capture request, String label, ListElement<?> input, @Nullable ListElement<?> value, Instant at) {
        try {
            if (!(input instanceof InnerList covered) || value == null || !(value.get() instanceof ByteBuffer buffer)) {
                throw Verification.invalid(
                        "Signature-Input and Signature do not both hold a well-formed " + Text.quote(label) + ".");
            }
            if (covering(covered, "@authority").isEmpty()
                    && covering(covered, "@target-uri").isEmpty()) {
                throw Verification.invalid(
                        "The signature does not cover the authority (the host), so it could have been copied from a request to any other site.");
            }
            String keyId = SignatureBase.parameter(covered, "keyid");
            if (keyId == null) {
                throw Verification.invalid("The signature has no keyid.");
            }
            Agent agent = agent(request, label, covered);
            Instant created = requireInForce(covered, at);
            KeySet keys = source.keys(agent);
            String key = keys.find(keyId)
                    .orElseThrow(() -> Verification.unverified(keys.source() + " has no key " + Text.quote(keyId)
                            + ". The request is forged, or the key has since been retired or revoked."));
            byte[] signature = new byte[buffer.remaining()];
            buffer.duplicate().get(signature);
            String algorithm = SignatureBase.parameter(covered, "alg");
            for (String scheme : request.possibleSchemes()) {
                if (keys.verifies(key, algorithm, SignatureBase.of(request, scheme, covered), signature)) {
                    return verified(Text.clean(request.authority(scheme), 300), created, key, keys.source());
                }
            }
            throw Verification.invalid(
                    "The signature does not match. It is forged, was made for another host, or a signed header was changed.");
        } catch (Verification.Stop stop) {
            return stop.finding();
        }
    }

    private static Verification verified(String host, Instant created, String key, String source) {
        Phrase caveat = KeyFile.isTestKey(key)
                ? Phrase.of(" That is a published test key, which anyone can sign with.")
                : Phrase.NONE;
        return new Verification(
                Verification.Kind.VERIFIED,
                Phrase.of("Signed for {0} at {1} with the key {2} from {3}.{4}", host, created, key, source, caveat));
    }

    private static Instant requireInForce(InnerList covered, Instant at) throws Verification.Stop {
        Instant created = time(covered, "created");
        Instant expires = time(covered, "expires");
        if (at.isAfter(expires)) {
            throw Verification.invalid("The signature expired at " + expires
                    + ". For a request from a log, give the time it arrived with --at.");
        }
        if (created.isAfter(at.plus(CLOCK_SKEW))) {
            throw Verification.invalid("The signature was created at " + created + ", which is in the future as of "
                    + at.truncatedTo(ChronoUnit.SECONDS) + ".");
        }
        return created;
    }

    static Instant time(ListElement<?> covered, String name) throws Verification.Stop {
        Item<?> value = covered.getParams().get(name);
        if (value == null || !(value.get() instanceof Long seconds)) {
            throw Verification.invalid("The signature has no \"" + name + "\" time, which Web Bot Auth requires.");
        }
        return Instant.ofEpochSecond(seconds);
    }

    /** Reads Signature-Agent, but only as far as the signature covers it: anyone could have added the rest. */
    private static @Nullable Agent agent(Capture request, String label, InnerList covered) throws Verification.Stop {
        Optional<String> header = request.field("signature-agent");
        if (header.isEmpty()) {
            return null;
        }
        List<Item<?>> components = covering(covered, "signature-agent");
        if (components.isEmpty()) {
            throw Verification.invalid(
                    "The signature does not cover the Signature-Agent header, so anyone could have written it.");
        }
        ListElement<?> member;
        if (header.get().startsWith("\"")) {
            try {
                member = Parser.parseItem(header.get());
            } catch (ParseException e) {
                throw malformed("Signature-Agent", e);
            }
        } else {
            Map<String, ListElement<?>> members = dictionary(request, "Signature-Agent");
            List<String> keys = components.stream()
                    .map(component -> SignatureBase.parameter(component, "key"))
                    .filter(Objects::nonNull)
                    .toList();
            List<String> candidates = keys.isEmpty() ? List.copyOf(members.keySet()) : keys;
            member = members.get(candidates.contains(label) ? label : Iterables.getFirst(candidates, label));
        }
        if (member == null || !(member.get() instanceof String url)) {
            throw Verification.invalid("Signature-Agent does not hold a quoted URL for this signature.");
        }
        return new Agent(url, requireNonNullElse(SignatureBase.parameter(member, "type"), "directory"));
    }

    private static List<Item<?>> covering(InnerList covered, String name) {
        return covered.get().stream()
                .filter(component -> name.equals(component.get()))
                .toList();
    }

    static Map<String, ListElement<?>> dictionary(Capture request, String name) throws Verification.Stop {
        String value = request.field(Ascii.toLowerCase(name))
                .orElseThrow(() -> Verification.invalid("The " + name + " header is missing."));
        try {
            return Parser.parseDictionary(value).get();
        } catch (IllegalArgumentException e) {
            throw malformed(name, e);
        }
    }

    private static Verification.Stop malformed(String header, IllegalArgumentException error) {
        String where = error instanceof ParseException parse ? " at character " + (parse.getPosition() + 1) : "";
        return Verification.invalid("The " + header + " header is malformed" + where
                + ". If it came from a log, the log may have cut or escaped it.");
    }
}
