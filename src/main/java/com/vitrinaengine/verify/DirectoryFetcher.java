package com.vitrinaengine.verify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.net.AddressPolicy;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.identity.Identity;
import com.vitrinaengine.net.Egress;
import com.vitrinaengine.net.exchange.Exchange;
import com.vitrinaengine.net.exchange.Request;
import com.vitrinaengine.net.exchange.ResponseHead;
import com.vitrinaengine.net.http.WholeBody;
import java.net.InetAddress;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Fetches a signer's keys. The URL comes from a stranger's request, so the fetch is HTTPS only, follows no redirect, is
 * limited in size and obeys the address policy.
 */
public record DirectoryFetcher(Egress egress, AddressPolicy policy) {
    private static final int MAX_BYTES = 256 * 1024;
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    record Fetched(KeySet keys, ResponseHead head, InetAddress address) {}

    KeySet keysOf(RequestVerifier.@Nullable Agent agent) throws Verification.Stop {
        if (agent == null) {
            throw Verification.unverified(
                    "The request has no Signature-Agent header to say where its keys are. Give them with --jwks.");
        }
        if (!agent.url().regionMatches(true, 0, "https://", 0, 8)) {
            throw Verification.unverified("The signer's keys are at " + Text.quote(agent.url())
                    + ", and only HTTPS is trusted for that. Give them with --jwks.");
        }
        WebUrl url;
        try {
            url = WebUrl.parse(agent.url());
        } catch (InvalidInput e) {
            throw Verification.unverified("Signature-Agent is not a usable URL. " + e.getMessage());
        }
        if (agent.type().equals("jwks_uri")) {
            return fetch(url).keys();
        }
        if (!agent.type().equals("directory")
                || !(url.target().equals("/") || url.target().equals(Identity.DIRECTORY_PATH))) {
            throw Verification.unverified(
                    "Signature-Agent names neither an origin nor a key set's URL (type=jwks_uri). Give the keys with --jwks.");
        }
        return fetch(url.withTarget(Identity.DIRECTORY_PATH)).keys();
    }

    Fetched fetch(WebUrl url) throws Verification.Stop {
        WholeBody body = new WholeBody(MAX_BYTES);
        Exchange exchange = egress.send(Request.get(url, TIMEOUT, policy), body).join();
        Phrase failed = Phrase.of("The keys at {0} could not be fetched.", url);
        if (exchange.fault() != null) {
            throw Verification.unverified(failed.then(
                    exchange.fault().reason() == Reason.ADDRESS_NOT_ALLOWED && policy.equals(AddressPolicy.PUBLIC)
                            ? Phrase.of(
                                    "The host's address is not public; allow private addresses with --allow-private.")
                            : exchange.fault().message()));
        }
        ResponseHead head = requireNonNull(exchange.head());
        if (head.status() != 200) {
            throw Verification.unverified(failed.then(
                    head.status() / 100 == 3
                            ? Phrase.of("The server answered {0}, and redirects are not followed.", head.status())
                            : Phrase.of("The server answered {0}.", head.status())));
        }
        if (exchange.extent() == Exchange.Extent.CAPPED) {
            throw Verification.unverified(failed.then(Phrase.of("The answer is larger than the limit of 256 KiB.")));
        }
        try {
            return new Fetched(
                    new KeySet(new String(body.bytes(), UTF_8), url.toString()),
                    head,
                    requireNonNull(exchange.address()));
        } catch (InvalidInput e) {
            throw Verification.unverified(e.getMessage());
        }
    }
}
