package com.vitrinaengine.check.dns;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.vitrinaengine.check.ActiveKind;
import com.vitrinaengine.check.CheckSettings;
import com.vitrinaengine.check.Job;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.Evaluation;
import com.vitrinaengine.core.check.Facts;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.HostAddresses;
import com.vitrinaengine.core.check.Observation;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.check.Timings;
import com.vitrinaengine.core.input.Setting;
import com.vitrinaengine.core.net.AddressPolicy;
import com.vitrinaengine.core.net.Endpoint;
import com.vitrinaengine.core.net.Target;
import com.vitrinaengine.net.Egress;
import com.vitrinaengine.net.exchange.Exchange;
import java.net.InetAddress;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.xbill.DNS.Message;
import org.xbill.DNS.Record;

/** Checks that a name has records of a type and, if records are expected, exactly those records. */
public final class DnsCheck extends ActiveKind {
    static final Setting EXPECT_RECORDS = Setting.text(
                    "expect_records",
                    "Expected records",
                    "Exactly these, like 10 mail.example.com. Empty means any; after the first check, one click fills in today's answer.",
                    DnsCheck::parseRecord)
            .as(Setting.Shape.RECORDS);

    private static final int NAMED_IN_MESSAGE = 5;

    /** The questions whose server has refused EDNS. */
    private final Cache<Target, Boolean> withoutEdns =
            Caffeine.newBuilder().executor(Runnable::run).maximumSize(10_000).build();

    public DnsCheck() {
        super(
                "dns",
                new Description(
                        "DNS records",
                        "Checks that a name resolves, and that its records do not change.",
                        "example.com"),
                List.of("dns"),
                CheckSettings.TIMEOUT,
                EXPECT_RECORDS);
    }

    @Override
    public List<AddressField> addressFields() {
        return List.of(
                new AddressField("url", "Name to look up", List.of()),
                new AddressField("record_type", "Record type", Question.TYPES),
                new AddressField("server", "Name server (optional)", List.of()));
    }

    @Override
    public String url(UnaryOperator<String> typed) {
        return Question.urlOfFields(typed.apply("url"), typed.apply("server"), typed.apply("record_type"));
    }

    @Override
    public Phrase caveat(CheckSettings given) {
        return given.has(EXPECT_RECORDS)
                ? Phrase.of(
                        "Up means only that the server that was asked gives these records. Other name servers may give others.")
                : Phrase.of(
                        "Up means only that the name has records, whatever they hold. To be told when they change, give the records to expect.");
    }

    @Override
    protected Target parse(String typed) {
        return Question.parse(typed).target();
    }

    @Override
    public void validate(Target target, CheckSettings given) {
        if (given.has(EXPECT_RECORDS)) {
            var unused = expected(Question.parse(target.toString()), given);
        }
    }

    @Override
    public CompletableFuture<Optional<Observation>> run(Job job, Egress egress) {
        Question question = Question.parse(job.target().toString());

        Message query = question.message(question.needsEdns() && withoutEdns.getIfPresent(job.target()) == null);
        AtomicReference<byte[]> response = new AtomicReference<>();
        Endpoint server = question.server();
        return egress.query(job.request(), question.name(), query.toWire(), response::set)
                .thenApply(exchange -> {
                    InetAddress asked = exchange.address();
                    boolean ownResolver = server == null
                            || (asked != null && egress.isOwnResolver(asked, server.port(), question.name()));
                    return (exchange.fault() != null
                                    ? exchange.observed(List.of())
                                    : Optional.of(
                                            observe(job, question, query, requireNonNull(response.get()), exchange)))
                            .map(seen -> ownResolver ? seen.ofOwnResolver() : seen);
                });
    }

    private Observation observe(Job job, Question question, Message query, byte[] response, Exchange exchange) {
        Answer answer = Answer.read(query, response);
        if (answer instanceof Answer.EdnsRefused) {
            withoutEdns.put(job.target(), true);
        }
        List<Record> records = answer instanceof Answer.Found given ? given.records() : List.of();
        List<String> found =
                records.stream().map(Records::normalise).distinct().sorted().toList();
        Facts facts = found.size() > Facts.MAX_RECORDS ? Facts.NONE : new Facts(found, null);
        Timings timings = exchange.timings();
        List<Evaluation> evaluations = job.twins().stream()
                .map(twin -> evaluate(question, answer, found, twin, timings).with(facts))
                .toList();
        InetAddress address = question.server() != null ? exchange.address() : privateAddressIn(records);
        return new Observation(
                exchange.startedAt(), address, HostAddresses.UNKNOWN, timings, null, null, evaluations, null);
    }

    /** This machine's resolver may know private names. Their addresses fall under the policy, as if they had been dialled. */
    private static @Nullable InetAddress privateAddressIn(List<Record> records) {
        return records.stream()
                .map(Records::address)
                .filter(it -> it != null && !AddressPolicy.isPublic(it) && AddressPolicy.OPERATOR.allows(it))
                .findFirst()
                .orElse(null);
    }

    private static Evaluation evaluate(
            Question question, Answer answer, List<String> found, CheckSettings twin, Timings timings) {
        if (answer instanceof Answer.Failed failed) {
            return Evaluation.of(failed.fault());
        }
        if (answer instanceof Answer.EdnsRefused) {
            return Evaluation.of(new Fault(
                    Reason.PROBE_FAULT,
                    "The name server does not understand EDNS, an extension of DNS. The next check asks without it."));
        }
        if (answer instanceof Answer.AliasElsewhere alias) {
            Phrase elsewhere = Phrase.of(
                    "{0} is an alias (CNAME) of {1}, which is in another zone and was not looked up.",
                    question.name(), alias.aliasOf());
            return twin.has(EXPECT_RECORDS)
                    ? Evaluation.of(new Fault(
                            Reason.RECORDS_DIFFER,
                            elsewhere.then(Phrase.of(
                                    "So this server does not give the expected {0} records. If the alias is right, check the type CNAME, or ask a resolver.",
                                    question.type()))))
                    : Evaluation.answered(elsewhere, timings, twin.timeout());
        }
        String aliasOf = ((Answer.Found) answer).aliasOf();
        if (found.isEmpty() && !twin.has(EXPECT_RECORDS)) {
            return Evaluation.of(
                    aliasOf == null
                            ? new Fault(
                                    Reason.DNS_NOT_FOUND,
                                    "DNS knows {0}, but has no {1} record for it.",
                                    question.name(),
                                    question.type())
                            : new Fault(
                                    Reason.DNS_NOT_FOUND,
                                    "{0} is an alias (CNAME) of {1}, which has no {2} record.",
                                    question.name(),
                                    aliasOf,
                                    question.type()));
        }
        return compare(question, found, twin, timings);
    }

    private static Evaluation compare(Question question, List<String> found, CheckSettings twin, Timings timings) {
        List<String> expected = expected(question, twin);
        String name = question.name();
        String type = question.type();
        if (expected.isEmpty()) {
            Phrase has = Phrase.of("{0} has {1} records: {2}.", name, type, listed(found, List.of()));
            return Evaluation.answered(has, timings, twin.timeout());
        }
        List<String> added = Records.missing(found, expected);
        List<String> removed = Records.missing(expected, found);
        if (added.isEmpty() && removed.isEmpty()) {
            return Evaluation.answered(
                    Phrase.of("{0} has the expected {1} records.", name, type), timings, twin.timeout());
        }
        Phrase changes = Phrase.of("The {0} records of {1} have changed.", type, name)
                .then(added.isEmpty() ? Phrase.NONE : Phrase.of("New: {0}.", listed(added, removed)))
                .then(removed.isEmpty() ? Phrase.NONE : Phrase.of("Gone: {0}.", listed(removed, added)));
        return Evaluation.of(new Fault(Reason.RECORDS_DIFFER, changes));
    }

    private static List<String> expected(Question question, CheckSettings settings) {
        return settings.texts(EXPECT_RECORDS).stream()
                .map(typed -> Records.normalise(question.type(), typed))
                .toList();
    }

    /** @param others the records that these must be told apart from */
    private static Phrase listed(List<String> records, List<String> others) {
        String first = records.stream()
                .limit(NAMED_IN_MESSAGE)
                .map(it -> RecordExcerpt.quote(it, others))
                .collect(Collectors.joining(", "));
        return records.size() > NAMED_IN_MESSAGE
                ? Phrase.of("{0} and {1} more", first, records.size() - NAMED_IN_MESSAGE)
                : Phrase.of("{0}", first);
    }

    private static String parseRecord(String typed) {
        if (typed.isBlank()
                || typed.length() > Facts.MAX_RECORD_LENGTH
                || typed.strip().lines().count() > 1) {
            throw InvalidInput.of(
                    "A record is one line of 1 to {0}.", Phrase.count(Facts.MAX_RECORD_LENGTH, "character"));
        }
        return typed.strip();
    }
}
