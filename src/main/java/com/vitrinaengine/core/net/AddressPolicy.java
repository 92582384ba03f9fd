package com.vitrinaengine.core.net;

import com.google.common.net.InetAddresses;
import com.google.common.primitives.Ints;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which addresses may be contacted.
 * @param publicToo whether public addresses are allowed
 * @param ranges the private ranges that are allowed
 * @param resolver whether a DNS check may ask the resolver of the machine that makes it, which may know internal zones
 */
public record AddressPolicy(boolean publicToo, List<AddressRange> ranges, boolean resolver) {
    public static final AddressPolicy PUBLIC = new AddressPolicy(true, List.of());

    /** Private and loopback addresses too: the operator's own workspace. */
    public static final AddressPolicy OPERATOR = new AddressPolicy(true, AddressRange.of("0.0.0.0/0", "::/0"), true);

    /** Unspecified, link-local, multicast and reserved space, and the metadata services that live outside it. */
    private static final List<AddressRange> NEVER = AddressRange.of(
            "0.0.0.0/8",
            "169.254.0.0/16",
            "224.0.0.0/3",
            "100.100.100.200/32",
            "168.63.129.16/32",
            "192.0.0.192/32",
            "::/128",
            "fe80::/10",
            "ff00::/8",
            "fd00:ec2::/32",
            "fd20:ce::254/128");

    private static final List<AddressRange> PRIVATE = AddressRange.of(
            "10.0.0.0/8",
            "100.64.0.0/10",
            "127.0.0.0/8",
            "172.16.0.0/12",
            "192.0.0.0/24",
            "192.0.2.0/24",
            "192.168.0.0/16",
            "198.18.0.0/15",
            "198.51.100.0/24",
            "203.0.113.0/24",
            "2001::/32",
            "2001:db8::/32");

    private static final List<AddressRange> GLOBAL_IPV6 = AddressRange.of("2000::/3");
    private static final List<AddressRange> IPV4_AT_END = AddressRange.of("64:ff9b::/96", "64:ff9b:1::/48");
    private static final List<AddressRange> SIX_TO_FOUR = AddressRange.of("2002::/16");

    public AddressPolicy(boolean publicToo, List<AddressRange> ranges) {
        this(publicToo, ranges, false);
    }

    public boolean allows(InetAddress address) {
        byte[] bytes = destination(address);
        return !AddressRange.anyContains(NEVER, bytes)
                && (isGlobal(bytes) ? publicToo : AddressRange.anyContains(ranges, bytes));
    }

    /** The policy that allows whatever either allows. */
    public AddressPolicy union(AddressPolicy other) {
        if (equals(other)) {
            return this;
        }
        List<AddressRange> either =
                Stream.concat(ranges.stream(), other.ranges.stream()).distinct().toList();
        return new AddressPolicy(publicToo || other.publicToo, either, resolver || other.resolver);
    }

    /** This policy with only the addresses that both allow. Two ranges either nest or are apart. */
    public AddressPolicy intersection(AddressPolicy other) {
        List<AddressRange> both = ranges.stream()
                .flatMap(ours -> other.ranges.stream()
                        .filter(theirs -> ours.contains(theirs) || theirs.contains(ours))
                        .map(theirs -> ours.contains(theirs) ? theirs : ours))
                .distinct()
                .toList();
        return new AddressPolicy(publicToo && other.publicToo, both, resolver);
    }

    /** The policy for a request that a server's answer leads to. A public server must not lead us into the operator's network. */
    public AddressPolicy afterAnswerFrom(@Nullable InetAddress server) {
        return server == null || isPublic(server) ? PUBLIC : this;
    }

    public static boolean isPublic(InetAddress address) {
        return PUBLIC.allows(address);
    }

    /** The IPv4 address that an IPv6 one merely carries, or else the address itself. */
    public static InetAddress machine(InetAddress address) {
        byte[] bytes = destination(address);
        return bytes.length == 4 ? InetAddresses.fromInteger(Ints.fromByteArray(bytes)) : address;
    }

    private static boolean isGlobal(byte[] address) {
        return (address.length == 4 || AddressRange.anyContains(GLOBAL_IPV6, address))
                && !AddressRange.anyContains(PRIVATE, address);
    }

    /** An IPv6 address that merely carries an IPv4 one is judged as the IPv4 address. */
    private static byte[] destination(InetAddress address) {
        byte[] bytes = address.getAddress();
        if (bytes.length == 4) {
            return bytes;
        }
        if (AddressRange.anyContains(SIX_TO_FOUR, bytes)) {
            return Arrays.copyOfRange(bytes, 2, 6);
        }
        boolean mapped = Arrays.equals(bytes, 0, 10, new byte[10], 0, 10) && bytes[10] == -1 && bytes[11] == -1;
        return mapped || AddressRange.anyContains(IPV4_AT_END, bytes) ? Arrays.copyOfRange(bytes, 12, 16) : bytes;
    }
}
