package com.vitrinaengine.check.dns;

import com.google.common.base.Ascii;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.net.exchange.NetworkFaults;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.xbill.DNS.CNAMERecord;
import org.xbill.DNS.DClass;
import org.xbill.DNS.Flags;
import org.xbill.DNS.Message;
import org.xbill.DNS.Name;
import org.xbill.DNS.Rcode;
import org.xbill.DNS.Record;
import org.xbill.DNS.Section;
import org.xbill.DNS.Type;

/** What a name server's response says about the question. Referrals and empty answers are told apart as RFC 2308 does. */
sealed interface Answer {
    /** No resolver follows a longer chain of aliases. */
    int MAX_ALIASES = 20;

    /**
     * @param records those of the name, or of the name that its aliases lead to; empty if it has none of the type
     * @param aliasOf the name that its aliases lead to; null if it is no alias
     */
    record Found(List<Record> records, @Nullable String aliasOf) implements Answer {}

    /** The name is an alias of one that the server does not hold. A check asks one question, so the alias is not followed. */
    record AliasElsewhere(String aliasOf) implements Answer {}

    /** The server does not understand a question that has EDNS. */
    record EdnsRefused() implements Answer {}

    record Failed(Fault fault) implements Answer {}

    static Answer read(Message query, byte[] bytes) {
        try {
            return read(query, new Message(bytes));
        } catch (IOException | IllegalArgumentException e) {
            return malformed();
        }
    }

    private static Answer read(Message query, Message response) {
        Record question = query.getQuestion();
        int code = response.getRcode();
        // A refusal need not repeat the question.
        if (!question.equals(response.getQuestion()) && (code == Rcode.NOERROR || response.getQuestion() != null)) {
            return malformed();
        }
        if ((code == Rcode.FORMERR || code == Rcode.NOTIMP) && query.getOPT() != null && response.getOPT() == null) {
            return new EdnsRefused();
        }
        String name = spell(question.getName());
        Name end = endOfAliases(question, response).orElse(null);
        if (end == null) {
            return failed(
                    Reason.DNS_FAILED, Phrase.of("The aliases (CNAME) of {0} run in a circle, or never end.", name));
        }
        String aliasOf = end.equals(question.getName()) ? null : spell(end);
        List<Record> records = owned(response, Section.ANSWER, end, question.getType());
        if (code == Rcode.NOERROR && !records.isEmpty()) {
            return new Found(records, aliasOf);
        }
        // Some servers give an alias from their own zone together with a refusal to look further.
        boolean stoppedAtAlias = code == Rcode.NOERROR || (code == Rcode.REFUSED && has(response, Flags.AA));
        if (aliasOf != null && stoppedAtAlias) {
            boolean followed = code == Rcode.NOERROR
                    && (has(response, Flags.RA)
                            || hasSoaAbove(response, end)
                            || servesBoth(response, question.getName(), end));
            return followed ? new Found(List.of(), aliasOf) : new AliasElsewhere(aliasOf);
        }
        return code == Rcode.NOERROR ? withoutRecords(question, response) : new Failed(faultOf(code, name, aliasOf));
    }

    private static Answer withoutRecords(Record question, Message response) {
        Name asked = question.getName();
        String name = spell(asked);
        Optional<Record> stray = response.getSection(Section.ANSWER).stream()
                .filter(it -> !it.getName().equals(asked))
                .findFirst();
        if (stray.isPresent()) {
            return failed(
                    Reason.INVALID_RESPONSE,
                    Phrase.of(
                            "The name server was asked about {0}, but answered with the records of another name, {1}.",
                            name, Text.quote(spell(stray.get().getName()))));
        }
        if (has(response, Flags.AA) || hasSoaAbove(response, asked)) {
            return new Found(List.of(), null);
        }
        List<Record> servers = response.getSection(Section.AUTHORITY).stream()
                .filter(it -> it.getType() == Type.NS
                        && asked.subdomain(it.getName())
                        && !it.getName().equals(Name.root))
                .toList();
        if (servers.isEmpty()) {
            return has(response, Flags.RA)
                    ? new Found(List.of(), null)
                    : failed(
                            Reason.DNS_FAILED,
                            Phrase.of(
                                    "The name server does not serve the zone of {0}, and does not look names up elsewhere.",
                                    name));
        }
        // The parent zone's server gives the NS records of a delegation only as a referral.
        List<Record> delegation = owned(response, Section.AUTHORITY, asked, question.getType());
        return question.getType() == Type.NS && !delegation.isEmpty()
                ? new Found(delegation, null)
                : failed(
                        Reason.DNS_FAILED,
                        Phrase.of(
                                "The name server does not answer for {0}: it gives a referral to the servers of {1}, such as {2}. Ask one of those, or a resolver.",
                                name,
                                spell(servers.get(0).getName()),
                                Text.quote(servers.stream()
                                        .map(Records::normalise)
                                        .sorted()
                                        .findFirst()
                                        .orElseThrow())));
    }

    /** Empty if the aliases do not end. */
    private static Optional<Name> endOfAliases(Record question, Message response) {
        Name name = question.getName();
        for (int followed = 0; followed <= MAX_ALIASES; followed++) {
            List<Record> aliases = owned(response, Section.ANSWER, name, Type.CNAME);
            if (question.getType() == Type.CNAME
                    || aliases.isEmpty()
                    || !(aliases.get(0) instanceof CNAMERecord alias)) {
                return Optional.of(name);
            }
            name = alias.getTarget();
        }
        return Optional.empty();
    }

    private static Fault faultOf(int code, String name, @Nullable String aliasOf) {
        return switch (code) {
            case Rcode.NXDOMAIN ->
                aliasOf == null
                        ? NetworkFaults.noSuchName(name)
                        : new Fault(
                                Reason.DNS_NOT_FOUND,
                                "{0} is an alias (CNAME) of {1}, which does not exist.",
                                name,
                                aliasOf);
            case Rcode.REFUSED ->
                new Fault(
                        Reason.DNS_FAILED,
                        "The name server refused the question (REFUSED). It may no longer serve the zone of {0}.",
                        name);
            case Rcode.FORMERR, Rcode.NOTIMP ->
                new Fault(
                        Reason.DNS_FAILED,
                        "The name server did not understand the question about {0} ({1}). The fault is in the server or in a firewall before it.",
                        name,
                        Rcode.string(code));
            default ->
                new Fault(
                        Reason.DNS_FAILED,
                        "The name server answered {0} for {1}. Its zone may have failed to load, or its DNSSEC may be broken.",
                        Rcode.string(code),
                        name);
        };
    }

    private static List<Record> owned(Message response, int section, Name owner, int type) {
        return response.getSection(section).stream()
                .filter(it -> it.getType() == type
                        && it.getDClass() == DClass.IN
                        && it.getName().equals(owner))
                .toList();
    }

    /** An SOA record says that the server has looked in that zone, and found nothing. */
    private static boolean hasSoaAbove(Message response, Name name) {
        return response.getSection(Section.AUTHORITY).stream()
                .anyMatch(it -> it.getType() == Type.SOA && name.subdomain(it.getName()));
    }

    /**
     * Whether both names are in the zone that the server answers for. Some servers, such as dnsmasq, name that zone by its
     * NS records alone. NS records that are above the target only are a referral to another zone.
     */
    private static boolean servesBoth(Message response, Name alias, Name target) {
        List<Name> zones = response.getSection(Section.AUTHORITY).stream()
                .filter(it -> it.getType() == Type.NS && target.subdomain(it.getName()))
                .map(Record::getName)
                .filter(zone -> !zone.equals(Name.root))
                .toList();
        return has(response, Flags.AA) && !zones.isEmpty() && zones.stream().allMatch(alias::subdomain);
    }

    private static boolean has(Message response, int flag) {
        return response.getHeader().getFlag(flag);
    }

    private static String spell(Name name) {
        return Text.clean(Ascii.toLowerCase(name.toString(true)), 253);
    }

    private static Answer malformed() {
        return failed(
                Reason.INVALID_RESPONSE,
                Phrase.of("The name server's answer is malformed, or is for another question."));
    }

    private static Answer failed(Reason reason, Phrase message) {
        return new Failed(new Fault(reason, message));
    }
}
