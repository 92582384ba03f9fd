package com.vitrinaengine.core.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import com.google.common.primitives.Longs;
import com.ibm.icu.text.IDNA;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import java.net.InetAddress;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The WHATWG URL standard's host parser: names through UTS 46, and IP addresses in all their spellings. */
final class HostParser {
    private static final CharMatcher FORBIDDEN =
            CharMatcher.inRange('\0', ' ').or(CharMatcher.anyOf("#%/:<>?@[\\]^|\u007F\"*,;'"));
    private static final Pattern NUMBER = Pattern.compile("\\d+|0x[0-9a-f]*");
    private static final Pattern PRIVATE_NAME =
            Pattern.compile("[^.]+|.*\\.(local|localhost|internal|lan|home\\.arpa)");
    private static final Splitter LABELS = Splitter.on('.');

    private HostParser() {}

    static String parse(String typed) {
        if (typed.isEmpty()) {
            throw new InvalidInput("The URL has no host name.");
        }
        if (typed.startsWith("[")) {
            if (typed.contains("%") || !typed.contains(":") || !InetAddresses.isUriInetAddress(typed)) {
                throw invalid(typed, Phrase.of("it is not an IPv6 address"));
            }
            return InetAddresses.toUriString(InetAddresses.forUriString(typed));
        }
        String decoded = new String(Percent.decode(typed), UTF_8);
        String host = Ascii.toLowerCase(decoded);
        if (!CharMatcher.ascii().matchesAllOf(host) || host.contains("xn--")) {
            host = International.toAscii(decoded);
        }
        int forbidden = FORBIDDEN.indexIn(host);
        if (forbidden >= 0) {
            char c = host.charAt(forbidden);
            throw invalid(
                    typed, Phrase.of("it holds {0}", c == ' ' ? Phrase.of("a space") : Text.quote(String.valueOf(c))));
        }
        String bare = host.endsWith(".") ? host.substring(0, host.length() - 1) : host;
        List<String> labels = LABELS.splitToList(bare);
        if (labels.contains("")) {
            throw invalid(typed, Phrase.of("it has an empty part between dots"));
        }
        if (NUMBER.matcher(labels.get(labels.size() - 1)).matches()) {
            return ipv4(typed, labels);
        }
        if (bare.length() > 253 || labels.stream().anyMatch(label -> label.length() > 63)) {
            throw invalid(typed, Phrase.of("DNS allows 253 characters in all and 63 between dots"));
        }
        return host;
    }

    static @Nullable InetAddress literal(String host) {
        char last = host.charAt(host.length() - 1);
        boolean possible = last == ']' || (last >= '0' && last <= '9');
        return possible && InetAddresses.isUriInetAddress(host) ? InetAddresses.forUriString(host) : null;
    }

    static boolean isPrivateName(String name) {
        return PRIVATE_NAME.matcher(name).matches();
    }

    private static String ipv4(String typed, List<String> parts) {
        long address = 0;
        for (int i = 0; i < parts.size(); i++) {
            boolean last = i == parts.size() - 1;
            Long number = number(parts.get(i));
            if (parts.size() > 4 || number == null || number >= 1L << (last ? 32 - 8 * i : 8)) {
                throw invalid(typed, Phrase.of("it ends in a number but is not an IPv4 address"));
            }
            address |= last ? number : number << (24 - 8 * i);
        }
        return InetAddresses.toAddrString(InetAddresses.fromInteger((int) address));
    }

    private static @Nullable Long number(String part) {
        if (!NUMBER.matcher(part).matches()) {
            return null;
        }
        return part.startsWith("0x")
                ? Longs.tryParse("0" + part.substring(2), 16)
                : Longs.tryParse(part, part.startsWith("0") ? 8 : 10);
    }

    private static InvalidInput invalid(String host, Phrase why) {
        return InvalidInput.of("{0} is not a valid host: {1}.", Text.quote(host), why);
    }

    /** A class of its own so that ICU's tables load only when a name needs them. */
    private static final class International {
        private static final IDNA UTS46 =
                IDNA.getUTS46Instance(IDNA.NONTRANSITIONAL_TO_ASCII | IDNA.CHECK_BIDI | IDNA.CHECK_CONTEXTJ);
        private static final Set<IDNA.Error> TOLERATED =
                EnumSet.of(IDNA.Error.LEADING_HYPHEN, IDNA.Error.TRAILING_HYPHEN, IDNA.Error.HYPHEN_3_4);

        static String toAscii(String host) {
            if (host.length() > 1000) {
                throw invalid(host, Phrase.of("it is too long"));
            }
            IDNA.Info info = new IDNA.Info();
            String ascii = UTS46.nameToASCII(host, new StringBuilder(), info).toString();
            if (!TOLERATED.containsAll(info.getErrors())) {
                throw invalid(host, Phrase.of("it breaks the rules for international domain names"));
            }
            return ascii;
        }
    }
}
