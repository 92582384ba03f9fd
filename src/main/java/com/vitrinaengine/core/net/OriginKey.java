package com.vitrinaengine.core.net;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.net.InetAddresses;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/**
 * The identity of a site: the origin that one robots.txt applies to, or the host of checks that are no web requests. {@link #toString} is its stored spelling.
 *
 * @param lan the named private network that the host stands in; null if its name means the same everywhere
 * @param origin as {@link HostTarget#origin} gives it
 * @param address set if the monitors dial only that address, whatever DNS says of the host
 */
public record OriginKey(
        @Nullable String lan, String origin, @Nullable InetAddress address) {
    /** Reads what {@link #toString} wrote. */
    @JsonCreator
    public static OriginKey parse(String stored) {
        int start = stored.lastIndexOf(' ', stored.indexOf("://")) + 1;
        int end = stored.indexOf(' ', start);
        boolean hasAddress = end >= 0 && InetAddresses.isInetAddress(stored.substring(end + 1));
        return new OriginKey(
                start == 0 ? null : stored.substring(0, start - 1),
                hasAddress ? stored.substring(start, end) : stored.substring(start),
                hasAddress ? InetAddresses.forString(stored.substring(end + 1)) : null);
    }

    /** Whether it has a robots.txt. */
    public boolean isWeb() {
        return origin.startsWith("http://") || origin.startsWith("https://");
    }

    /** The host of a web origin, without a final dot. */
    public String webHost() {
        return WebUrl.ofNormal(origin + "/").bareHost();
    }

    @JsonValue
    @Override
    public String toString() {
        String named = lan == null ? origin : lan + " " + origin;
        return address == null ? named : named + " " + InetAddresses.toAddrString(address);
    }
}
