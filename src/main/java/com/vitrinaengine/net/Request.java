package com.vitrinaengine.net;

import com.google.common.collect.Comparators;
import com.google.common.collect.ImmutableMap;
import com.vitrinaengine.core.net.AddressChoice;
import com.vitrinaengine.core.net.AddressPolicy;
import com.vitrinaengine.core.net.WebUrl;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One request to make.
 *
 * @param body null for a GET
 * @param startWithin if the request cannot begin this soon it is dropped, and nothing is sent
 * @param gap set for a scheduled check
 */
public record Request(
        Method method,
        WebUrl url,
        Duration timeout,
        AddressPolicy policy,
        boolean verifyTls,
        AddressChoice address,
        Duration startWithin,
        Map<String, String> headers,
        @Nullable String body,
        @Nullable MinimumGap gap) {

    public enum Method {
        GET,
        POST,
        PUT
    }
    /** With the identity headers that a server made for it, which a remote probe cannot make itself. */
    public Request signedAs(Map<String, String> identity) {
        return new Request(method, url, timeout, policy, verifyTls, address, startWithin, identity, body, gap);
    }

    public Request plus(Map<String, String> further) {
        return further.isEmpty()
                ? this
                : new Request(
                        method,
                        url,
                        timeout,
                        policy,
                        verifyTls,
                        address,
                        startWithin,
                        ImmutableMap.<String, String>builder()
                                .putAll(headers)
                                .putAll(further)
                                .buildOrThrow(),
                        body,
                        gap);
    }

    public Request paced(MinimumGap other) {
        return new Request(method, url, timeout, policy, verifyTls, address, startWithin, headers, body, other);
    }

    public Request within(Duration otherStart) {
        return new Request(method, url, timeout, policy, verifyTls, address, otherStart, headers, body, gap);
    }

    /** As patient and as permissive as either needs. */
    public Request widenedFor(Request other) {
        return new Request(
                method,
                url,
                Comparators.max(timeout, other.timeout),
                policy.union(other.policy),
                verifyTls && other.verifyTls,
                address,
                startWithin,
                headers,
                body,
                gap);
    }

    public Request to(AddressChoice other) {
        return new Request(method, url, timeout, policy, verifyTls, other, startWithin, headers, body, gap);
    }

    /** For a request that is worth waiting for. */
    public static final Duration ANY_TIME = Duration.ofDays(1);

    public static Request get(
            WebUrl url, Duration timeout, AddressPolicy policy, boolean verifyTls, Duration startWithin) {
        return new Request(
                Method.GET, url, timeout, policy, verifyTls, AddressChoice.ANY, startWithin, Map.of(), null, null);
    }

    /** To a channel. */
    public static Request carrying(
            Method method,
            WebUrl url,
            Duration timeout,
            AddressPolicy policy,
            Map<String, String> headers,
            String body) {
        return new Request(method, url, timeout, policy, true, AddressChoice.ANY, ANY_TIME, headers, body, null);
    }

    public Request redirectedTo(WebUrl other, Duration timeLeft, AddressPolicy narrowed) {
        return get(other, timeLeft, narrowed, verifyTls, ANY_TIME)
                .to(other.host().equals(url.host()) ? address : AddressChoice.ANY);
    }

    /** Only channels send anything but a GET. */
    public boolean isStoppedBy(OptOutList optOuts) {
        boolean ownAlert = method != Method.GET && policy.equals(AddressPolicy.OPERATOR);
        return ownAlert ? optOuts.coversOwnAlerts(url) : optOuts.covers(url);
    }

    /** A channel is stopped by its URL alone: the opt-out of an address that many sites share must not swallow the alerts about it. */
    public boolean isStoppedAt(@Nullable InetAddress dialled, OptOutList optOuts) {
        return method == Method.GET && dialled != null && optOuts.coversAddress(url, dialled);
    }
}
