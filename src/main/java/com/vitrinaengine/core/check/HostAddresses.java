package com.vitrinaengine.core.check;

import com.google.common.net.InetAddresses;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.net.AddressPolicy;
import java.net.InetAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a check learnt of its host's addresses, beside the address that it used.
 *
 * @param all every address of the host; empty if they are not all known
 * @param takingTurns how many of them take turns, leaving out a family that the probe cannot reach
 * @param skipped the address whose turn it was, if it took no connection and another address did
 */
public record HostAddresses(
        List<InetAddress> all, int takingTurns, @Nullable Skipped skipped) {
    public static final HostAddresses UNKNOWN = new HostAddresses(List.of(), 1, null);

    /** A longer answer is not passed on. */
    public static final int MAX = 64;

    public record Skipped(InetAddress address, Phrase why) {}

    /** Whether DNS is known to have no such address for the host. */
    public boolean lacks(String address) {
        return !all.isEmpty() && all.stream().map(InetAddresses::toAddrString).noneMatch(address::equals);
    }

    /** Hides a skipped address that the policy forbids, and that was dialled only for another monitor of the shared check. */
    HostAddresses within(AddressPolicy policy) {
        return skipped == null || policy.allows(skipped.address()) ? this : new HostAddresses(all, takingTurns, null);
    }
}
