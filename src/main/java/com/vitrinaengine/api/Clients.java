package com.vitrinaengine.api;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.net.InetAddresses;
import com.vitrinaengine.core.net.AddressRange;
import com.vitrinaengine.core.net.WebUrl;
import io.javalin.http.Context;
import java.net.InetAddress;
import java.util.Collections;
import java.util.List;

/**
 * Finds a client's address and scheme. Forwarded headers are trusted only as far as the operator's named proxies wrote
 * them.
 */
public record Clients(List<AddressRange> trustedProxies, WebUrl publicUrl) {
    public InetAddress of(Context context) {
        InetAddress client = peer(context);
        String forwarded = String.join(",", Collections.list(context.req().getHeaders("X-Forwarded-For")));
        for (String hop : Lists.reverse(Splitter.on(',').trimResults().splitToList(forwarded))) {
            // Azure's Application Gateway adds the client's port.
            String address = hop.replaceFirst("^(?:\\[(.*)]|([\\d.]+))(?::\\d+)?$", "$1$2");
            if (!isTrusted(client) || address.contains("%") || !InetAddresses.isInetAddress(address)) {
                break;
            }
            client = InetAddresses.forString(address);
        }
        return client;
    }

    /** Whether the client uses HTTPS, according to the browser's headers, the public URL or a trusted proxy. */
    public boolean usesHttps(Context context) {
        String origin = context.header("Origin");
        if (origin != null && origin.startsWith("http")) {
            return origin.startsWith("https:");
        }
        return (publicUrl.secure() && publicUrl.authority().equalsIgnoreCase(context.host()))
                || (isTrusted(peer(context)) && "https".equalsIgnoreCase(context.header("X-Forwarded-Proto")));
    }

    private boolean isTrusted(InetAddress address) {
        return AddressRange.anyContains(trustedProxies, address.getAddress());
    }

    private static InetAddress peer(Context context) {
        return InetAddresses.forString(
                CharMatcher.anyOf("[]").trimFrom(context.req().getRemoteAddr()).replaceFirst("%.*", ""));
    }
}
