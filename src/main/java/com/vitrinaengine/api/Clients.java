package com.vitrinaengine.api;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.net.InetAddresses;
import com.vitrinaengine.core.net.AddressRange;
import io.javalin.http.Context;
import java.net.InetAddress;
import java.util.Collections;
import java.util.List;

/** Who is on the other end. X-Forwarded-For counts only as far as it was written by proxies that the operator named. */
public record Clients(List<AddressRange> trustedProxies) {
    public InetAddress of(Context context) {
        InetAddress client = InetAddresses.forString(
                CharMatcher.anyOf("[]").trimFrom(context.req().getRemoteAddr()).replaceFirst("%.*", ""));
        String forwarded = String.join(",", Collections.list(context.req().getHeaders("X-Forwarded-For")));
        for (String hop : Lists.reverse(Splitter.on(',').trimResults().splitToList(forwarded))) {
            if (!AddressRange.anyContains(trustedProxies, client.getAddress())
                    || hop.contains("%")
                    || !InetAddresses.isInetAddress(hop)) {
                break;
            }
            client = InetAddresses.forString(hop);
        }
        return client;
    }
}
