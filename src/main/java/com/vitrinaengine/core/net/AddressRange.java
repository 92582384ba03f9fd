package com.vitrinaengine.core.net;

import static java.util.Objects.requireNonNullElse;

import com.google.common.net.InetAddresses;
import com.google.common.primitives.Ints;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;
import java.util.Arrays;
import java.util.List;

/** A block of IP addresses, written like {@code 10.0.0.0/8}. */
public final class AddressRange {
    private final byte[] prefix;
    private final int bits;

    private AddressRange(String cidr) {
        int slash = cidr.indexOf('/');
        String address = slash < 0 ? cidr : cidr.substring(0, slash);
        prefix = InetAddresses.isInetAddress(address)
                ? InetAddresses.forString(address).getAddress()
                : new byte[0];
        bits = slash < 0 ? 8 * prefix.length : requireNonNullElse(Ints.tryParse(cidr.substring(slash + 1)), -1);
        if (prefix.length == 0 || bits < 0 || bits > 8 * prefix.length) {
            throw new InvalidInput(Text.quote(cidr) + " is not an IP address or a range like 10.0.0.0/8.");
        }
    }

    public static AddressRange parse(String text) {
        return new AddressRange(text.strip());
    }

    static List<AddressRange> of(String... cidrs) {
        return Arrays.stream(cidrs).map(AddressRange::new).toList();
    }

    public static boolean anyContains(List<AddressRange> ranges, byte[] address) {
        for (AddressRange range : ranges) {
            if (range.contains(address)) {
                return true;
            }
        }
        return false;
    }

    private boolean contains(byte[] address) {
        int whole = bits / 8;
        return address.length == prefix.length
                && Arrays.equals(address, 0, whole, prefix, 0, whole)
                && (bits % 8 == 0 || ((address[whole] ^ prefix[whole]) & 0xFF) >> (8 - bits % 8) == 0);
    }
}
