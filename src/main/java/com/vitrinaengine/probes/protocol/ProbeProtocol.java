package com.vitrinaengine.probes.protocol;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.base.CharMatcher;
import com.google.common.base.Preconditions;
import com.google.common.collect.Lists;
import com.google.common.net.InetAddresses;
import com.google.common.primitives.Longs;
import com.vitrinaengine.check.CheckKinds;
import com.vitrinaengine.check.CheckSettings;
import com.vitrinaengine.check.Job;
import com.vitrinaengine.check.robots.RobotsFetcher;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.check.Evaluation;
import com.vitrinaengine.core.check.Facts;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.HostAddresses;
import com.vitrinaengine.core.check.Observation;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.check.SiteCertificate;
import com.vitrinaengine.core.check.Timings;
import com.vitrinaengine.core.net.AddressChoice;
import com.vitrinaengine.core.net.AddressPolicy;
import com.vitrinaengine.core.net.AddressRange;
import com.vitrinaengine.core.net.HostTarget;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.core.robots.RobotsReading;
import com.vitrinaengine.core.robots.RobotsRules;
import com.vitrinaengine.core.schedule.Lateness;
import com.vitrinaengine.net.exchange.Request;
import com.vitrinaengine.probes.RemoteProbe;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.text.ReleasedPhrases;
import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The messages between a probe and a server, as JSON. Any change to their meaning needs a new version. */
public final class ProbeProtocol {
    public static final int VERSION = 2;
    public static final String VERSION_HEADER = "Vitrina-Probe-Protocol";
    public static final String WORK_PATH = "/probe/work";
    public static final String RESULTS_PATH = "/probe/results";
    public static final int MAX_UPLOAD_KIB = 8 * 1024;

    private static final int MAX_MESSAGE = 4000;

    private ProbeProtocol() {}

    /** @param kinds the ids of the kinds of check that the probe can run. It is given no others. */
    public record Pull(RemoteProbe.Condition condition, List<String> kinds) {}

    /**
     * @param now the server's clock
     * @param optedOut with any assignments, the keys of the opt-outs whose host is an IP address
     */
    public record Work(
            long now,
            List<Assignment> assignments,

            @JsonInclude(JsonInclude.Include.NON_EMPTY) @Nullable
            Set<String> optedOut) {
        private static final int LARGE = 2000;

        public Work(long now, List<Assignment> assignments) {
            this(now, assignments, null);
        }

        /** A server hands a backlog out in parts, so after a large one the probe asks again at once. */
        public boolean mayHaveMore() {
            return assignments.size() >= LARGE;
        }
    }

    /**
     * One signed request to make.
     *
     * @param batch with {@code index}, names the assignment in its report
     * @param network where the host was last found, for telling a lost network from failing sites
     */
    public record Assignment(long batch, int index, ProbeRequest request, long network, Map<String, String> identity) {}

    /**
     * @param slot when to begin; 0 for a request for robots.txt, which is made at once
     * @param hold how long after the slot to connect and to send at the earliest
     * @param ranges the private ranges that may be dialled
     * @param address with {@code turn}, an {@link AddressChoice}
     * @param twins the settings that were given to each monitor that shares the check
     * @param workspaces a number for each twin's workspace; null in work that an earlier release queued
     * @param resolver true if a check that is no web request may ask the probe's own resolver
     */
    public record ProbeRequest(
            long slot,
            Lateness hold,
            String url,
            long timeoutMillis,
            boolean publicToo,
            String ranges,
            boolean verifyTls,
            @Nullable String address,
            @Nullable Long turn,
            List<Map<String, Object>> twins,
            @Nullable List<Long> workspaces,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Boolean resolver) {
        public static ProbeRequest of(long slot, Lateness hold, Job job) {
            Request request = job.request();
            return new ProbeRequest(
                    slot,
                    hold,
                    job.target().toString(),
                    request.timeout().toMillis(),
                    request.policy().publicToo(),
                    AddressRange.join(request.policy().ranges()),
                    request.verifyTls(),
                    Columns.text(request.address().fixed()),
                    request.address().turn(),
                    Lists.transform(job.twins(), CheckSettings::given),
                    job.workspaces(),
                    (request.policy().resolver() && !(job.target() instanceof WebUrl)) ? Boolean.TRUE : null);
        }

        public boolean forRobots() {
            return slot == 0;
        }

        public Job job() {
            HostTarget target = (HostTarget) CheckKinds.restore(url);
            AddressPolicy policy =
                    new AddressPolicy(publicToo, AddressRange.split(ranges), Boolean.TRUE.equals(resolver));
            return new Job(
                    twins.stream()
                            .map(given -> CheckSettings.restore(CheckKinds.of(target), given))
                            .toList(),
                    workspaces == null ? Collections.nCopies(twins.size(), 0L) : workspaces,
                    Request.of(
                            target,
                            new AddressChoice(parse(address), turn),
                            new Request.Limits(Duration.ofMillis(timeoutMillis), policy, verifyTls)));
        }
    }

    /**
     * Has {@code seen} for a check, {@code robots} for robots.txt, and neither if the request could not begin in time.
     *
     * @param lateness of a check whose request was sent
     */
    public record Report(
            long batch,
            int index,
            @Nullable Seen seen,
            @Nullable Lateness lateness,
            @Nullable Robots robots) {}

    public record Upload(List<Report> reports) {}

    /** @param ignored reports on work that was never given to this probe, or was reported before */
    public record Receipt(int accepted, int ignored) {}

    /** An {@link Observation}. What comes back from it is bounded and cleaned again, as a probe is trusted only so far. */
    public record Seen(
            long at,
            @Nullable String address,
            Addresses addresses,
            Timings timings,
            @Nullable Presented certificate,
            @Nullable Problem certificateFault,
            List<Judged> evaluations,
            @Nullable Problem fault,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Boolean ownResolver) {
        public static Seen of(Observation seen) {
            SiteCertificate it = seen.certificate();
            return new Seen(
                    seen.at().toEpochMilli(),
                    Columns.text(seen.address()),
                    Addresses.of(seen.addresses()),
                    seen.timings(),
                    it == null
                            ? null
                            : new Presented(
                                    it.subject(),
                                    it.issuer(),
                                    it.notBefore().getEpochSecond(),
                                    it.notAfter().getEpochSecond(),
                                    it.fingerprint(),
                                    it.limitedBy(),
                                    it.chain(),
                                    it.sentUntil() == null
                                            ? null
                                            : it.sentUntil().getEpochSecond()),
                    Problem.of(seen.certificateFault()),
                    Lists.transform(seen.evaluations(), Judged::of),
                    Problem.of(seen.fault()),
                    seen.ownResolver() ? Boolean.TRUE : null);
        }

        /** Throws a runtime exception if it could not have come from this request. */
        public Observation observation(ProbeRequest request) {
            Preconditions.checkArgument(Math.abs(at - request.slot()) <= 5000
                    && (evaluations.isEmpty()
                            ? fault != null
                            : evaluations.size() == request.twins().size()));

            return new Observation(
                    Instant.ofEpochMilli(at),
                    parse(address),
                    addresses.cleaned(),
                    plausible(timings),
                    certificate == null ? null : certificate.cleaned(),
                    clean(certificateFault),
                    evaluations.stream().map(Judged::cleaned).toList(),
                    clean(fault),
                    Boolean.TRUE.equals(ownResolver));
        }
    }

    /** An {@link Evaluation}. */
    record Judged(
            @Nullable Reason reason,
            List<Object> message,
            @Nullable Integer status,
            @Nullable String location,
            @Nullable Timings timings,
            List<String> records,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String httpVersion) {
        static Judged of(Evaluation it) {
            return new Judged(
                    it.reason(),
                    it.message().toList(),
                    it.status(),
                    it.location(),
                    it.timings(),
                    it.facts().records(),
                    it.facts().httpVersion());
        }

        private Evaluation cleaned() {
            Preconditions.checkArgument(status == null || (status >= 100 && status <= 999));
            Preconditions.checkArgument(httpVersion == null || httpVersion.matches("1\\.0|2"));
            Preconditions.checkArgument(reason != Reason.REDIRECTED || (status != null && location != null));
            return new Evaluation(
                    reason,
                    clean(message),
                    status,
                    clean(location, 2048),
                    timings == null ? null : plausible(timings),
                    new Facts(
                            records.stream()
                                    .limit(Facts.MAX_RECORDS)
                                    .map(it -> Text.clean(it, Facts.MAX_RECORD_LENGTH))
                                    .toList(),
                            null,
                            httpVersion));
        }
    }

    /** A {@link Fault}, with its message as {@link Phrase#toList} gives it. */
    record Problem(Reason reason, List<Object> message) {
        static @Nullable Problem of(@Nullable Fault fault) {
            return fault == null
                    ? null
                    : new Problem(fault.reason(), fault.message().toList());
        }
    }

    /** {@link HostAddresses}. */
    record Addresses(
            List<String> all,
            int takingTurns,
            @Nullable String skipped,
            @Nullable List<Object> whySkipped) {
        static Addresses of(HostAddresses seen) {
            HostAddresses.Skipped skipped = seen.skipped();
            return new Addresses(
                    seen.all().stream().map(InetAddresses::toAddrString).toList(),
                    seen.takingTurns(),
                    skipped == null ? null : Columns.text(skipped.address()),
                    skipped == null ? null : skipped.why().toList());
        }

        private HostAddresses cleaned() {
            Preconditions.checkArgument(
                    all.size() <= HostAddresses.MAX && takingTurns >= 1 && takingTurns <= HostAddresses.MAX);
            return new HostAddresses(
                    all.stream().map(it -> requireNonNull(parse(it))).toList(),
                    takingTurns,
                    skipped == null
                            ? null
                            : new HostAddresses.Skipped(
                                    requireNonNull(parse(skipped)), clean(requireNonNull(whySkipped))));
        }
    }

    record Presented(
            String subject,
            String issuer,
            long notBefore,
            long notAfter,
            String fingerprint,
            @Nullable String limitedBy,
            List<SiteCertificate.Link> chain,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Long sentUntil) {
        private SiteCertificate cleaned() {
            Preconditions.checkArgument(fingerprint.length() == 32
                    && fingerprint.chars().allMatch(HexFormat::isHexDigit)
                    && Math.abs(notBefore) < 1L << 38
                    && Math.abs(notAfter) < 1L << 38);
            return new SiteCertificate(
                    Text.clean(subject, 100),
                    Text.clean(issuer, 100),
                    Instant.ofEpochSecond(notBefore),
                    Instant.ofEpochSecond(notAfter),
                    fingerprint,
                    clean(limitedBy, 100),
                    chain.stream()
                            .limit(SiteCertificate.MAX_CHAIN)
                            .map(link -> new SiteCertificate.Link(
                                    Text.clean(link.subject(), 100),
                                    Longs.constrainToRange(link.notAfter(), 0, 1L << 38)))
                            .toList(),
                    sentUntil == null ? null : Instant.ofEpochSecond(Longs.constrainToRange(sentUntil, 0, 1L << 38)));
        }
    }

    /** A {@link RobotsFetcher.Hop}. A redirect is only reported: its next request needs the server's signature. */
    public record Robots(
            String rules,
            RobotsReading.Attempt attempt,
            @Nullable String redirect,
            @Nullable String address,
            boolean ownFault,
            long tookMillis) {
        public static Robots of(RobotsFetcher.Hop hop) {
            return new Robots(
                    hop.reading().rules().format(),
                    hop.reading().attempt(),
                    hop.redirect(),
                    Columns.text(hop.address()),
                    hop.ownFault(),
                    hop.took().toMillis());
        }

        public RobotsFetcher.Hop hop() {
            Preconditions.checkArgument(
                    CharMatcher.inRange('!', '~').or(CharMatcher.is('\n')).matchesAllOf(rules));
            return new RobotsFetcher.Hop(
                    new RobotsReading(RobotsRules.parse(rules), requireNonNull(attempt)),
                    redirect,
                    parse(address),
                    ownFault,
                    Duration.ofMillis(Math.max(0, tookMillis)));
        }
    }

    private static Timings plausible(Timings timings) {
        Preconditions.checkArgument(
                IntStream.of(timings.dns(), timings.connect(), timings.tls(), timings.firstByte(), timings.total())
                        .allMatch(time -> time >= Timings.NONE && time < 6_000_000));
        return timings;
    }

    private static @Nullable InetAddress parse(@Nullable String address) {
        Preconditions.checkArgument(address == null || !address.contains("%"));
        return address == null ? null : InetAddresses.forString(address);
    }

    private static @Nullable Fault clean(@Nullable Problem fault) {
        return fault == null ? null : new Fault(requireNonNull(fault.reason()), clean(fault.message()));
    }

    private static Phrase clean(List<Object> message) {
        Preconditions.checkArgument(Json.write(message).length() <= MAX_MESSAGE);
        return ReleasedPhrases.withIds(Phrase.fromList(message, text -> Text.clean(text, 500)));
    }

    private static @Nullable String clean(@Nullable String text, int limit) {
        return text == null ? null : Text.clean(text, limit);
    }
}
