package com.vitrinaengine.verify;

import com.google.common.base.Strings;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.identity.RequestSigner;
import com.vitrinaengine.store.Randoms;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.greenbytes.http.sfv.ListElement;

/** Decides on a proxy's sub-request: it admits a GET that the trusted instance signed for a guarded host, once. */
public final class Gate {
    private static final long LONGEST_LIFETIME_SECONDS = 600;
    private static final int MAX_NONCES = 500_000;

    /** No public site can have such a name, so no outsider can have received a signature for it to replay. */
    private static final Pattern RESERVED = Pattern.compile(".*\\.(test|example)");

    private final TrustedKeys keys;
    private final Set<String> hosts;
    private final Time time;
    private final long startedAt;

    /** Digests of the nonces that were admitted, oldest first, with their expiry in Unix seconds. */
    private final Map<String, Long> usedNonces = new LinkedHashMap<>();

    /** @param hosts the hosts to guard; if empty, the gate guards only private or reserved names and addresses */
    public Gate(TrustedKeys keys, Set<String> hosts, Time time) {
        this.keys = keys;
        this.hosts = hosts;
        this.time = time;
        startedAt = time.now().getEpochSecond();
    }

    /**
     * Why the request is refused; empty if it is admitted.
     *
     * @param headers by lower-case name
     */
    public Optional<Phrase> refusal(String method, ListMultimap<String, String> headers) {
        try {
            admit(method, headers);
            return Optional.empty();
        } catch (Verification.Stop stop) {
            return Optional.of(stop.finding().why());
        }
    }

    private void admit(String method, ListMultimap<String, String> headers) throws Verification.Stop {
        // Every header is checked, since a client may have added whichever one the proxy does not set.
        if (!Stream.of(List.of(method), headers.get("x-forwarded-method"), headers.get("x-original-method"))
                .flatMap(List::stream)
                .allMatch("GET"::equals)) {
            throw Verification.invalid("Only a GET is admitted.");
        }
        ListMultimap<String, String> original = ArrayListMultimap.create(headers);
        original.replaceValues(
                "host",
                List.of(guarded(headers.get(headers.containsKey("x-forwarded-host") ? "x-forwarded-host" : "host"))));
        Capture request = new Capture("GET", "/", original);
        ListElement<?> input = onlySignature(request);
        String nonce = SignatureBase.parameter(input, "nonce");
        if (nonce == null) {
            throw Verification.invalid("The signature has no nonce.");
        }
        long expires = requireRecent(input);
        Verification finding = RequestVerifier.with(
                        keys.current(Strings.nullToEmpty(SignatureBase.parameter(input, "keyid"))))
                .verify(request, time.now());
        if (finding.kind() != Verification.Kind.VERIFIED) {
            throw Verification.invalid(finding.why().toString());
        }
        useOnce(Randoms.digest(nonce), expires);
    }

    private String guarded(List<String> authorities) throws Verification.Stop {
        String authority = authorities.size() == 1 ? authorities.get(0) : "";
        try {
            WebUrl site = WebUrl.parse("http://" + authority);
            if (authority.matches("[\\w.:\\[\\]-]+")
                    && (hosts.isEmpty()
                            ? site.isPrivate()
                                    || RESERVED.matcher(site.bareHost()).matches()
                            : hosts.contains(site.bareHost()))) {
                return authority;
            }
        } catch (InvalidInput noHost) {
            // Refused below.
        }
        throw Verification.invalid("The gate was not told to guard " + Text.quote(authority)
                + ". Name it with --host, and have the proxy set X-Forwarded-Host.");
    }

    /** Refuses several signatures, since a fresh nonce in one could let a replayed other one through. */
    private static ListElement<?> onlySignature(Capture request) throws Verification.Stop {
        Collection<ListElement<?>> inputs =
                RequestVerifier.dictionary(request, "Signature-Input").values();
        if (inputs.size() != 1) {
            throw Verification.invalid("The request must have exactly one signature.");
        }
        return inputs.iterator().next();
    }

    /** Returns the signature's expiry, in Unix seconds. */
    private long requireRecent(ListElement<?> input) throws Verification.Stop {
        long created = RequestVerifier.time(input, "created").getEpochSecond();
        long expires = RequestVerifier.time(input, "expires").getEpochSecond();
        if (expires - created > LONGEST_LIFETIME_SECONDS) {
            throw Verification.invalid("The signature lasts more than ten minutes.");
        }
        if (created + RequestSigner.BACKDATED_SECONDS < startedAt) {
            throw Verification.invalid(
                    "The signature is older than this run of the gate, and may have been used already.");
        }
        return expires;
    }

    private synchronized void useOnce(String nonce, long expires) throws Verification.Stop {
        long now = time.now().getEpochSecond();
        for (Iterator<Long> oldest = usedNonces.values().iterator(); oldest.hasNext() && oldest.next() < now - 60; ) {
            oldest.remove();
        }
        if (usedNonces.size() >= MAX_NONCES) {
            throw Verification.unverified("The gate has no room to remember another request.");
        }
        if (usedNonces.putIfAbsent(nonce, expires) != null) {
            throw Verification.invalid("This signature has been used already.");
        }
    }
}
