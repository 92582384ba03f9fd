package com.vitrinaengine.core.state;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.check.Result;
import com.vitrinaengine.core.check.SiteCertificate;
import com.vitrinaengine.core.check.Timings;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Timelines: at this minute that is seen, and then this must hold. */
class MonitorStateTest {
    private static final Instant START = Instant.parse("2027-01-01T00:00:00Z");

    private final List<Span> spans = new ArrayList<>();
    private final List<EventType> events = new ArrayList<>();
    private MonitorState monitorState = MonitorState.fresh(false, START);
    private long sequence;
    private int interval = 1;

    @Test
    void uptimeIsTimeAndNotACountOfChecks() {
        IntStream.range(0, 720).forEach(minute -> see(minute, null));
        interval = 5;
        IntStream.range(0, 144).forEach(step -> see(720 + 5 * step, Reason.TIMEOUT));

        assertThat(uptime(1440).percent()).isEqualTo(50.0);
        assertThat(monitorState.health().since())
                .as("dated from the first failure")
                .isEqualTo(at(720));
    }

    @Test
    void aGapIsVisibleAndOutsideThePercentage() {
        see(0, null);
        see(301, null);

        assertThat(minutes(302)).isEqualTo(Map.of("up", 2.0, "not_observed", 300.0));
    }

    @Test
    void anUnconfirmedFailureIsNeitherAnIncidentNorDowntime() {
        see(0, null);
        see(1, Reason.TIMEOUT);
        see(2, null);

        assertThat(events).isEmpty();
        assertThat(uptime(3).up()).hasMinutes(3);
    }

    @Test
    void ourOwnFaultNeitherConfirmsNorClearsAFailure() {
        see(0, Reason.TIMEOUT);
        see(1, Reason.PROBE_FAULT);
        assertThat(events).isEmpty();
        see(2, Reason.TIMEOUT);
        see(3, Reason.PROBE_FAULT);

        assertThat(events).containsExactly(EventType.MONITOR_DOWN);
        assertThat(uptime(4).down()).hasMinutes(1);
    }

    @Test
    void failuresHoursApartAreNotInARow() {
        see(0, Reason.TIMEOUT);
        see(300, Reason.TIMEOUT);

        assertThat(events).isEmpty();
    }

    @Test
    void aLateResultDecidesNothing() {
        sequence = 10;
        see(5, null);
        sequence = 0;
        see(3, Reason.OPTED_OUT);

        assertThat(monitorState.health().state()).isEqualTo(State.UP);
        assertThat(events).isEmpty();
    }

    @Test
    void aPauseClosesAnOutageAndOneThatOutlastsItIsAnnouncedAnew() {
        see(0, Reason.TIMEOUT);
        see(1, Reason.TIMEOUT);
        apply(monitorState.restart(true, at(2)));
        apply(monitorState.restart(false, at(62)));
        see(62, Reason.TIMEOUT);
        see(63, Reason.TIMEOUT);
        see(64, null);

        assertThat(events)
                .containsExactly(
                        EventType.MONITOR_DOWN, EventType.MONITOR_CLOSED, EventType.MONITOR_DOWN, EventType.MONITOR_UP);
        assertThat(minutes(65)).isEqualTo(Map.of("up", 1.0, "down", 4.0, "paused", 60.0));
    }

    @Test
    void neverRoundsUpToAHundred() {
        Instant end = START.plus(Duration.ofDays(400));
        List<Span> nearlyAll = List.of(
                new Span(Span.Kind.DOWN, START, START.plusMillis(1)), new Span(Span.Kind.UP, START.plusMillis(1), end));

        assertThat(new UptimeHistory(nearlyAll, List.of(), List.of(), end)
                        .uptime(START, end)
                        .percent())
                .isEqualTo(99.999);
    }

    @Test
    void eachThresholdIsAnnouncedOnce() {
        SiteCertificate certificate = certificate("a", -60, 30);
        List<Integer> warnedOn = IntStream.range(0, 40)
                .filter(day -> !seeCertificate(day, certificate).isEmpty())
                .boxed()
                .toList();

        assertThat(warnedOn).containsExactly(9, 16, 23, 27, 29);
    }

    @Test
    void onlyTheNearestOfSeveralThresholdsIsAnnounced() {
        SiteCertificate certificate = certificate("a", -85, 5);

        assertThat(seeCertificate(0, certificate)).containsExactly(EventType.CERTIFICATE_EXPIRING);
        assertThat(seeCertificate(1, certificate)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"45, 38", "6, 5"})
    void aShortLivedCertificateSkipsThresholdsAboveAQuarterOfItsLife(int lifetime, int firstWarning) {
        SiteCertificate certificate = certificate("a", 0, lifetime);

        assertThat(IntStream.range(0, lifetime)
                        .filter(day -> !seeCertificate(day, certificate).isEmpty())
                        .findFirst())
                .hasValue(firstWarning);
    }

    @Test
    void alternatingCertificatesGiveOneWarningAndOneRenewal() {
        SiteCertificate old = certificate("old", -80, 10);
        SiteCertificate fresh = certificate("new", 0, 90);
        assertThat(seeCertificate(0, fresh)).as("no renewal without a warning").isEmpty();

        assertThat(IntStream.range(0, 6)
                        .mapToObj(i -> seeCertificate(0, i % 2 == 0 ? old : fresh))
                        .flatMap(List::stream))
                .containsExactly(EventType.CERTIFICATE_EXPIRING, EventType.CERTIFICATE_RENEWED);
    }

    private void see(int minute, Reason reason) {
        apply(monitorState.decide(
                result(at(minute), reason, null),
                ++sequence,
                new DecisionSettings(Duration.ofMinutes(interval), 2, 1, null),
                observed -> Muting.NONE));
    }

    private List<EventType> seeCertificate(int day, SiteCertificate certificate) {
        return apply(monitorState.decide(
                result(at(day * 1440), null, certificate),
                ++sequence,
                new DecisionSettings(Duration.ofDays(1), 2, 1, null),
                observed -> Muting.NONE));
    }

    private List<EventType> apply(MonitorState.Decision decision) {
        monitorState = decision.after();
        spans.addAll(decision.closedSpans());
        events.addAll(Lists.transform(decision.announcements(), Announcement::type));
        return Lists.transform(decision.announcements(), Announcement::type);
    }

    private Uptime uptime(int minute) {
        List<Span> all = new ArrayList<>(spans);
        monitorState.timeline().openSpan(at(minute)).ifPresent(all::add);
        return new UptimeHistory(all, List.of(), List.of(), at(minute)).uptime(START, at(minute));
    }

    private static SiteCertificate certificate(String fingerprint, int fromDay, int toDay) {
        return new SiteCertificate(
                "site", "issuer", at(fromDay * 1440), at(toDay * 1440), fingerprint, null, List.of());
    }

    private static Result result(Instant at, Reason reason, SiteCertificate certificate) {
        return new Result(
                at,
                null,
                Timings.NOTHING_SENT,
                new Result.Finding("https://site.test/", "local", reason, Phrase.NONE, null, null, certificate));
    }

    private static Instant at(int minute) {
        return START.plus(Duration.ofMinutes(minute));
    }

    /** The parts of the uptime that are not zero. */
    private Map<String, Double> minutes(int until) {
        return Maps.transformValues(
                Maps.filterValues(uptime(until).seconds(), seconds -> seconds > 0), seconds -> seconds / 60);
    }
}
