package com.vitrinaengine.check.dns;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Preconditions;
import com.google.common.base.Strings;
import com.google.common.net.InetAddresses;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.net.Endpoint;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.net.dns.Resolver;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.xbill.DNS.DClass;
import org.xbill.DNS.Flags;
import org.xbill.DNS.Message;
import org.xbill.DNS.Name;
import org.xbill.DNS.OPTRecord;
import org.xbill.DNS.Record;
import org.xbill.DNS.Type;

/**
 * What a dns: URL asks, as RFC 4501 writes it.
 *
 * @param server null for this machine's resolver
 * @param name lower-case ASCII, without a final dot
 */
record Question(@Nullable Endpoint server, String name, String type) {
    static final List<String> TYPES = List.of("A", "AAAA", "CNAME", "MX", "NS", "TXT", "CAA", "SOA", "SRV");

    private static final int PORT = 53;

    private static final Pattern URL = Pattern.compile("(?is)[^:]*:(?://([^/?]*)(?:/|(?=\\?)|$))?([^?]*)(?:\\?(.*))?");

    static Question parse(String typed) {
        Matcher parts = URL.matcher(typed.strip());
        Preconditions.checkArgument(parts.matches(), "The scheme has been read already");
        String name = parts.group(2);
        // An address may be spelt in many ways, such as 0x7f.1, so it is looked for once the name is in normal form.
        WebUrl subject = name.isEmpty() || CharMatcher.anyOf(":/\\@[").matchesAnyOf(name)
                ? null
                : WebUrl.parse("http://" + name);
        if (subject == null || InetAddresses.isInetAddress(subject.bareHost())) {
            throw new InvalidInput(
                    "Give the name to look up, like dns:example.com?type=MX or dns://192.0.2.53/example.com?type=A.");
        }
        String query = requireNonNullElse(parts.group(3), "type=A");
        String type = Ascii.toUpperCase(query).replaceFirst("^TYPE=", "");
        if (!TYPES.contains(type)) {
            throw InvalidInput.of(
                    "{0} is not a record type that Vitrina checks. Write ?type= and one of: {1}.",
                    Text.quote(query.replaceFirst("(?i)^type=", "")), String.join(", ", TYPES));
        }
        return new Question(
                Strings.isNullOrEmpty(parts.group(1)) ? null : Endpoint.parse("dns://" + parts.group(1), PORT, false),
                subject.bareHost(),
                type);
    }

    /**
     * Joins the form's fields. A URL in place of the name takes from the other fields what it lacks, and must not
     * contradict them.
     *
     * @param server empty if none was typed
     */
    static String urlOfFields(String name, String server, String type) {
        String typed = name.matches("(?is)dns:.*") ? name : "dns:///" + name;
        Question inName = parse(typed);
        Endpoint inField = server.isEmpty()
                ? null
                : Endpoint.parse("dns://" + server.replaceFirst("(?i)^dns://", ""), PORT, false);
        if (inField != null && inName.server != null && !inField.equals(inName.server)) {
            throw InvalidInput.of(
                    "This URL asks the name server {0}, but the form gives {1}. Make the two agree, or type only the name here.",
                    inName.server.toString(), inField.toString());
        }
        boolean givesType = typed.contains("?");
        if (givesType && !type.isEmpty() && !type.equals(inName.type)) {
            throw InvalidInput.of(
                    "This URL asks for the record type {0}, but {1} is chosen. Make the two agree, or type only the name here.",
                    inName.type, Text.clean(type, 10));
        }
        return new Question(inField == null ? inName.server : inField, inName.name, type.isEmpty() ? inName.type : type)
                .target()
                .toString();
    }

    Endpoint target() {
        Endpoint subject = Endpoint.withoutPort("dns:" + name, name);
        return server == null
                ? new Endpoint(subject + "?type=" + type, name, Endpoint.NO_PORT, false, subject)
                : new Endpoint(server + "/" + name + "?type=" + type, server.host(), server.port(), false, subject);
    }

    /**
     * Only texts often outgrow a plain answer's 512 bytes. Other questions go without EDNS, which some servers refuse, since a check
     * may not ask again.
     */
    boolean needsEdns() {
        return type.equals("TXT");
    }

    Message message(boolean edns) {
        Message message = new Message();
        message.getHeader().setFlag(Flags.RD);
        message.addRecord(
                Record.newRecord(Name.fromConstantString(name + "."), Type.value(type), DClass.IN),
                org.xbill.DNS.Section.QUESTION);
        if (edns) {
            message.addRecord(new OPTRecord(Resolver.EDNS_PAYLOAD, 0, 0), org.xbill.DNS.Section.ADDITIONAL);
        }
        return message;
    }
}
