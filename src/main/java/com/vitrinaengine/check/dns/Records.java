package com.vitrinaengine.check.dns;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.net.InetAddresses;
import com.google.common.primitives.Bytes;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.check.Facts;
import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.xbill.DNS.AAAARecord;
import org.xbill.DNS.ARecord;
import org.xbill.DNS.DClass;
import org.xbill.DNS.Name;
import org.xbill.DNS.Record;
import org.xbill.DNS.TXTRecord;
import org.xbill.DNS.Type;

/** One spelling for a record's data, whether it came from a server or from a person. */
final class Records {
    private static final Map<String, String> EXAMPLES = Map.ofEntries(
            Map.entry("A", "192.0.2.7"),
            Map.entry("AAAA", "2001:db8::7"),
            Map.entry("CNAME", "www.example.com"),
            Map.entry("NS", "ns1.example.com"),
            Map.entry("MX", "10 mail.example.com"),
            Map.entry("TXT", "v=spf1 -all"),
            Map.entry("CAA", "0 issue \"letsencrypt.org\""),
            Map.entry("SRV", "10 5 5060 sip.example.com"),
            Map.entry("SOA", "ns1.example.com admin.example.com 1 7200 900 1209600 300"));

    /** The version at the start of a text of any standard but DKIM. DMARC, for one, has a tag p too. */
    private static final Pattern OTHER_THAN_DKIM = Pattern.compile("v\\s*+=\\s*+(?!dkim)");

    private static final Pattern DKIM_KEY = Pattern.compile("(?:^|;)\\s*+p\\s*+=([^;]*)");

    private Records() {}

    /** Names lose their final dot, and the pieces of a text are joined. */
    static String normalise(Record record) {
        InetAddress address = address(record);
        String text = address != null
                ? InetAddresses.toAddrString(address)
                : record instanceof TXTRecord txt
                        ? new String(Bytes.concat(txt.getStringsAsByteArrays().toArray(byte[][]::new)), UTF_8)
                        : record.getType() == Type.CAA
                                ? record.rdataToString()
                                : Ascii.toLowerCase(record.rdataToString()).replaceAll("(?<=[^ ])\\.(?= |$)", "");
        // In quotes where it would otherwise be read back as something else.
        String plain = Text.clean(text.strip(), Facts.MAX_RECORD_LENGTH);
        return record instanceof TXTRecord && (plain.isEmpty() || plain.startsWith("\""))
                ? record.rdataToString()
                : plain;
    }

    static String normalise(String type, String typed) {
        String text = typed.strip();
        if (type.equals("TXT") && !text.startsWith("\"")) {
            return text;
        }
        try {
            return normalise(Record.fromString(Name.root, Type.value(type), DClass.IN, 0, text, Name.root));
        } catch (IOException | IllegalArgumentException e) {
            throw InvalidInput.about(
                    DnsCheck.EXPECT_RECORDS.key(),
                    "{0} is not a record of the type {1}. Write it like {2}",
                    Text.quote(typed),
                    type,
                    EXAMPLES.get(type));
        }
    }

    static @Nullable InetAddress address(Record record) {
        return record instanceof ARecord four
                ? four.getAddress()
                : record instanceof AAAARecord six ? six.getAddress() : null;
    }

    /** The records that {@code others} lacks, once both are folded. */
    static List<String> missing(List<String> records, List<String> others) {
        Set<String> present = others.stream().map(Records::fold).collect(Collectors.toSet());
        return records.stream()
                .filter(it -> !present.contains(fold(it)))
                .distinct()
                .toList();
    }

    /** The record in lower case, except for a DKIM key, which is base64. Every character keeps its place. */
    static String fold(String record) {
        String lower = Ascii.toLowerCase(record);
        Matcher key = DKIM_KEY.matcher(lower);
        return key.find() && !OTHER_THAN_DKIM.matcher(lower).lookingAt()
                ? lower.substring(0, key.start(1))
                        + record.substring(key.start(1), key.end(1))
                        + lower.substring(key.end(1))
                : lower;
    }
}
