package com.vitrinaengine.verify;

import com.google.common.base.CharMatcher;
import com.google.common.net.InetAddresses;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.net.dns.DnsClient;
import java.net.InetAddress;
import java.util.List;

/** Forward-confirmed reverse DNS: the address names a host under the suffix, and that host has the address. */
public final class AddressVerifier {
    private static final int MAX_NAMES = 10;

    private AddressVerifier() {}

    public static InetAddress parseAddress(String typed) {
        String text = CharMatcher.anyOf("[]").trimFrom(typed.strip());
        if (text.contains("%") || !InetAddresses.isInetAddress(text)) {
            throw InvalidInput.of(
                    "{0} is not an IPv4 or IPv6 address. Give it without a port, like 192.0.2.7.", Text.quote(typed));
        }
        return InetAddresses.forString(text);
    }

    public static String parseSuffix(String typed) {
        String text = CharMatcher.anyOf("*.").trimLeadingFrom(typed.strip());
        WebUrl url = text.isEmpty() || CharMatcher.anyOf(":/?#").matchesAnyOf(text) ? null : WebUrl.parse(text);
        if (url == null || url.literal() != null) {
            throw InvalidInput.of("{0} is not a domain name, like probes.example.com.", Text.quote(typed));
        }
        return url.bareHost();
    }

    public static Verification verify(DnsClient dns, InetAddress address, String suffix) {
        String shown = InetAddresses.toAddrString(address);
        try {
            List<String> names = dns.namesOf(address);
            if (names.isEmpty()) {
                return invalid(Phrase.of("{0} has no reverse DNS name (PTR record).", shown));
            }
            List<String> matching = names.stream()
                    .filter(name -> name.equals(suffix) || name.endsWith("." + suffix))
                    .limit(MAX_NAMES)
                    .toList();
            if (matching.isEmpty()) {
                return invalid(Phrase.of(
                        "{0} is named {1}, which is not under {2}.", shown, Text.clean(names.get(0), 253), suffix));
            }
            for (String name : matching) {
                if (dns.addressesOf(name, address).contains(address)) {
                    return new Verification(
                            Verification.Kind.VERIFIED,
                            Phrase.of(
                                    "{0} is named {1}, and that name leads back to it. This corroborates; only the signature proves.",
                                    shown, Text.clean(name, 253)));
                }
            }
            return invalid(Phrase.of(
                    "{0} claims the name {1}, but that name does not lead back to it.",
                    shown, Text.clean(matching.get(0), 253)));
        } catch (DnsClient.Unanswered e) {
            return new Verification(Verification.Kind.UNVERIFIED, e.phrase());
        }
    }

    private static Verification invalid(Phrase why) {
        return new Verification(Verification.Kind.INVALID, why);
    }
}
