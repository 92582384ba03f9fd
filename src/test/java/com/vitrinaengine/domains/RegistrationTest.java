package com.vitrinaengine.domains;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.check.Timings;
import com.vitrinaengine.domains.Registration.Answer;
import com.vitrinaengine.domains.Registration.Presence;
import com.vitrinaengine.results.PassiveMonitors.PassiveVerdict;
import com.vitrinaengine.store.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RegistrationTest {
    private static final DomainName DOMAIN = new DomainName("example.co.uk");
    private static final Instant ASKED = Instant.parse("2027-01-05T12:00:00Z");
    private static final Instant EXPIRY = Instant.parse("2027-03-01T08:00:00Z");
    private static final LocalDate TYPED = LocalDate.parse("2027-06-01");
    private static final Rdap.Reply FAILURE = Rdap.Reply.failed(Phrase.verbatim("No answer."));

    @Test
    void aDomainIsUpUntilItsDate() {
        PassiveVerdict judged = registered(ASKED, EXPIRY).judge(DOMAIN, null, EXPIRY.minusMillis(1));
        expect(judged, null, "example.co.uk is registered until 2027-03-01.");
        assertThat(judged.facts().domainExpiry()).isEqualTo(EXPIRY);
    }

    @Test
    void theRegistrysDateIsPreferredToTheTypedOne() {
        assertThat(registered(ASKED, EXPIRY).judge(DOMAIN, TYPED, ASKED).facts().domainExpiry())
                .isEqualTo(EXPIRY);
    }

    @Test
    void aDateThatHasPassedIsUnknownUntilTheRegistryIsAskedAgain() {
        Instant asked = EXPIRY.minusSeconds(1);
        PassiveVerdict judged = registered(asked, EXPIRY).judge(DOMAIN, null, EXPIRY);
        expect(judged, Reason.PROBE_FAULT, "was due to expire on 2027-03-01");
        assertThat(judged.unknownOkUntil()).isEqualTo(asked.plus(Duration.ofHours(26)));
    }

    @Test
    void anAnswerFromAfterTheDateIsDown() {
        expect(
                registered(EXPIRY, EXPIRY).judge(DOMAIN, null, EXPIRY),
                Reason.DOMAIN_EXPIRED,
                "expired on 2027-03-01. Renew it at");
    }

    @Test
    void aTypedDateIncludesItsWholeDay() {
        Instant end = Instant.parse("2027-06-02T00:00:00Z");
        expect(
                registered(ASKED, null).judge(DOMAIN, TYPED, end.minusMillis(1)),
                null,
                "until 2027-06-01, by expires_on");
        expect(
                registered(ASKED, null).judge(DOMAIN, TYPED, end),
                Reason.DOMAIN_EXPIRED,
                "expired on 2027-06-01, by expires_on");
    }

    @ParameterizedTest
    @CsvSource({"REGISTERED, .co.uk does not publish dates", "NO_RDAP, .co.uk has no RDAP service"})
    void withoutAnyDateItIsUnknownAndAsksForOne(Presence presence, String cause) {
        PassiveVerdict judged =
                answered(new Answer(ASKED, presence, null, List.of())).judge(DOMAIN, null, ASKED);
        expect(judged, Reason.PROBE_FAULT, cause, "as expires_on");
        assertThat(judged.unknownOkUntil()).isNull();
    }

    @Test
    void aDomainThatTheRegistryDoesNotKnowIsDownWhateverDateWasTyped() {
        PassiveVerdict judged = answered(new Answer(ASKED, Presence.NOT_REGISTERED, null, List.of()))
                .judge(DOMAIN, TYPED, ASKED);
        expect(judged, Reason.DOMAIN_EXPIRED, "does not know example.co.uk");
        assertThat(judged.facts().domainExpiry()).isNull();
    }

    @Test
    void aHoldIsDownBeforeTheDate() {
        Answer held = new Answer(ASKED, Presence.REGISTERED, EXPIRY, List.of("client hold", "server hold"));
        expect(answered(held).judge(DOMAIN, null, ASKED), Reason.DOMAIN_EXPIRED, "status client hold, server hold");
    }

    @Test
    void aFailingRegistryKeepsTheDateAndIsNotAnnouncedForThreeDays() {
        PassiveVerdict judged = registered(ASKED, EXPIRY).after(FAILURE).judge(DOMAIN, null, ASKED);
        expect(judged, Reason.PROBE_FAULT, "No answer. The last known date of expiry stands: 2027-03-01.");
        assertThat(judged.facts().domainExpiry()).isEqualTo(EXPIRY);
        assertThat(judged.unknownOkUntil()).isEqualTo(ASKED.plus(Duration.ofDays(3)));
    }

    @Test
    void aFailingRegistryIsAnnouncedOnceTheDateHasPassed() {
        Instant asked = EXPIRY.minus(Duration.ofDays(1));
        assertThat(registered(asked, EXPIRY)
                        .after(FAILURE)
                        .judge(DOMAIN, null, asked)
                        .unknownOkUntil())
                .isEqualTo(EXPIRY);
    }

    @Test
    void aFailureWithoutAnAnswerOrWithoutADateIsAnnouncedWithoutDelay() {
        assertThat(Registration.UNASKED
                        .after(FAILURE)
                        .judge(DOMAIN, TYPED, ASKED)
                        .unknownOkUntil())
                .isNull();
        assertThat(registered(ASKED, null).after(FAILURE).judge(DOMAIN, null, ASKED))
                .isEqualTo(PassiveVerdict.of(Reason.PROBE_FAULT, FAILURE.failure(), Timings.NOTHING_SENT));
    }

    @Test
    void anAnswerEndsAFailure() {
        Registration known = registered(ASKED, EXPIRY);
        assertThat(Registration.UNASKED.after(FAILURE).after(new Rdap.Reply(known.answer(), null, null)))
                .isEqualTo(known);
    }

    @Test
    void whatReleasesStoredIsRead() {
        assertThat(Registration.decode(null)).isEqualTo(Registration.UNASKED);
        assertThat(Registration.decode("""
                {"answer": {"at": "2027-01-05T12:00:00Z", "standing": "REGISTERED", "expiry": "2027-03-01T08:00:00Z", "stopped": []}}""")).isEqualTo(registered(ASKED, EXPIRY));
    }

    @Test
    void aFailureWithoutAnAnswerIsStoredAndRead() {
        Registration failed = Registration.UNASKED.after(FAILURE);
        assertThat(Registration.decode(Json.STORED.writeValueAsString(failed)).failure())
                .hasToString("No answer.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"answer\":", "{}", "{\"answer\": {\"standing\": \"REGISTERED\"}}"})
    void aDamagedStateCountsAsAFailure(String stored) {
        expect(Registration.decode(stored).judge(DOMAIN, null, ASKED), Reason.PROBE_FAULT, "damaged in the database");
    }

    private static Registration registered(Instant asked, Instant expiry) {
        return answered(new Answer(asked, Presence.REGISTERED, expiry, List.of()));
    }

    private static Registration answered(Answer answer) {
        return new Registration(answer, null);
    }

    private static void expect(PassiveVerdict judged, Reason reason, String... inMessage) {
        assertThat(judged.reason()).isEqualTo(reason);
        assertThat(judged.message().toString()).contains(inMessage);
    }
}
