package com.vitrinaengine.domains;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.check.Timings;
import com.vitrinaengine.domains.RegistryAnswer.Presence;
import com.vitrinaengine.results.PassiveMonitors.PassiveVerdict;
import com.vitrinaengine.store.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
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
    private static final Rdap.Reply NOT_RDAP = Rdap.Reply.notRdap(Phrase.verbatim("Not RDAP."));
    private static final Rdap.Reply NOT_FOUND = Rdap.Reply.of(RegistryAnswer.of(Presence.NOT_REGISTERED, ASKED));

    @Test
    void aDomainIsUpUntilItsDate() {
        PassiveVerdict judged = judge(registered(ASKED, EXPIRY), null, EXPIRY.minusMillis(1));
        expect(judged, null, "example.co.uk is registered until 2027-03-01.");
        assertThat(judged.facts().domainExpiry()).isEqualTo(EXPIRY);
    }

    @Test
    void theRegistrysDateIsPreferredToTheTypedOne() {
        assertThat(judge(registered(ASKED, EXPIRY), TYPED, ASKED).facts().domainExpiry())
                .isEqualTo(EXPIRY);
    }

    @Test
    void aDateThatHasPassedIsUnknownUntilTheRegistryIsAskedAgain() {
        Instant asked = EXPIRY.minusSeconds(1);
        PassiveVerdict judged = judge(registered(asked, EXPIRY), null, EXPIRY);
        expect(judged, Reason.PROBE_FAULT, "was due to expire on 2027-03-01");
        assertThat(judged.unknownOkUntil()).isEqualTo(asked.plus(Duration.ofHours(26)));
    }

    @Test
    void anAnswerFromAfterTheDateIsDown() {
        expect(
                judge(registered(EXPIRY, EXPIRY), null, EXPIRY),
                Reason.DOMAIN_EXPIRED,
                "expired on 2027-03-01. Renew it at");
    }

    @Test
    void aTypedDateIncludesItsWholeDay() {
        Instant end = Instant.parse("2027-06-02T00:00:00Z");
        expect(judge(registered(ASKED, null), TYPED, end.minusMillis(1)), null, "until 2027-06-01, by expires_on");
        expect(
                judge(registered(ASKED, null), TYPED, end),
                Reason.DOMAIN_EXPIRED,
                "expired on 2027-06-01, by expires_on");
    }

    @ParameterizedTest
    @CsvSource({"REGISTERED, .co.uk does not publish dates", "NO_RDAP, .co.uk has no RDAP service"})
    void withoutAnyDateItIsUnknownAndAsksForOne(Presence presence, String cause) {
        PassiveVerdict judged = judge(answered(RegistryAnswer.of(presence, ASKED)), null, ASKED);
        expect(judged, Reason.PROBE_FAULT, cause, "as expires_on");
        assertThat(judged.unknownOkUntil()).isNull();
    }

    @Test
    void aNameThatWasNeverSeenRegisteredIsUnknownAndAnnounced() {
        PassiveVerdict judged = judge(Registration.UNASKED.after(NOT_FOUND).after(NOT_FOUND), null, ASKED);

        expect(judged, Reason.PROBE_FAULT, "does not know example.co.uk", "as expires_on");
        assertThat(judged.unknownOkUntil()).isNull();
    }

    @Test
    void aNameThatWasNeverSeenRegisteredGoesByItsTypedDate() {
        expect(judge(Registration.UNASKED.after(NOT_FOUND), TYPED, ASKED), null, "until 2027-06-01, by expires_on");
    }

    @Test
    void aDomainThatIsGoneStaysDownWhateverDateWasTyped() {
        Registration gone = stored(registered(ASKED, EXPIRY).after(FAILURE).after(NOT_FOUND));
        PassiveVerdict judged = judge(gone.after(NOT_FOUND), TYPED, ASKED);

        expect(judged, Reason.DOMAIN_EXPIRED, "no longer knows example.co.uk");
        assertThat(judged.facts().domainExpiry()).isNull();
    }

    @Test
    void aResponseThatIsNotRdapAsksForADateAndGoesByIt() {
        Registration known = stored(Registration.UNASKED.after(NOT_RDAP));

        expect(judge(known, null, ASKED), Reason.PROBE_FAULT, "Not RDAP.", "as expires_on");
        expect(judge(known, TYPED, ASKED), null, "until 2027-06-01, by expires_on");
    }

    @Test
    void aTypedDateReplacesTheRegistrysOnlyAfterThreeDaysWithoutRdap() {
        Registration known = registered(ASKED, EXPIRY).after(NOT_RDAP);
        Instant limit = ASKED.plus(Duration.ofDays(3));

        expect(judge(known, TYPED, limit), Reason.PROBE_FAULT, "stands: 2027-03-01");
        expect(judge(known, TYPED, limit.plusMillis(1)), null, "until 2027-06-01, by expires_on");
        expect(judge(known, LocalDate.parse("2020-01-01"), limit.plusMillis(1)), Reason.PROBE_FAULT, "stands");
    }

    @Test
    void aResponseThatIsNotRdapDoesNotLetATypedDateHideThatADomainIsGone() {
        Registration known = registered(ASKED, null).after(NOT_FOUND).after(NOT_RDAP);

        expect(
                judge(known, TYPED, ASKED.plus(Duration.ofDays(9))),
                Reason.DOMAIN_EXPIRED,
                "no longer knows",
                "Not RDAP.");
    }

    @ParameterizedTest
    @CsvSource({"America/Los_Angeles, 2027-06-02T07:00:00Z", "Asia/Tokyo, 2027-06-01T15:00:00Z"})
    void aTypedDayEndsAtMidnightInTheWorkspacesZone(ZoneId zone, Instant midnight) {
        Registration known = registered(ASKED, null);

        expect(new DomainVerdicts(DOMAIN, TYPED, zone, midnight.minusMillis(1)).judge(known), null, "until 2027-06-01");
        expect(new DomainVerdicts(DOMAIN, TYPED, zone, midnight).judge(known), Reason.DOMAIN_EXPIRED, "on 2027-06-01");
    }

    @Test
    void aHoldIsDownBeforeTheDate() {
        RegistryAnswer held = new RegistryAnswer(
                ASKED, Presence.REGISTERED, EXPIRY, null, null, null, List.of("client hold", "server hold"), false);
        expect(judge(answered(held), null, ASKED), Reason.DOMAIN_EXPIRED, "status client hold, server hold");
    }

    @Test
    void aFailingRegistryKeepsTheDateAndIsNotAnnouncedForThreeDays() {
        PassiveVerdict judged = judge(registered(ASKED, EXPIRY).after(FAILURE), null, ASKED);
        expect(judged, Reason.PROBE_FAULT, "No answer. The last known date of expiry stands: 2027-03-01.");
        assertThat(judged.facts().domainExpiry()).isEqualTo(EXPIRY);
        assertThat(judged.unknownOkUntil()).isEqualTo(ASKED.plus(Duration.ofDays(3)));
    }

    @Test
    void aFailingRegistryIsAnnouncedOnceTheDateHasPassed() {
        Instant asked = EXPIRY.minus(Duration.ofDays(1));
        assertThat(judge(registered(asked, EXPIRY).after(FAILURE), null, asked).unknownOkUntil())
                .isEqualTo(EXPIRY);
    }

    @Test
    void aFailureWithoutAnAnswerOrWithoutADateIsAnnouncedWithoutDelay() {
        assertThat(judge(Registration.UNASKED.after(FAILURE), TYPED, ASKED).unknownOkUntil())
                .isNull();
        assertThat(judge(registered(ASKED, null).after(FAILURE), null, ASKED))
                .isEqualTo(PassiveVerdict.of(Reason.PROBE_FAULT, FAILURE.failure(), Timings.NOTHING_SENT));
    }

    @Test
    void anAnswerEndsAFailure() {
        Registration known = registered(ASKED, EXPIRY);
        assertThat(Registration.UNASKED.after(FAILURE).after(Rdap.Reply.of(known.answer())))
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
        expect(judge(Registration.decode(stored), null, ASKED), Reason.PROBE_FAULT, "damaged in the database");
    }

    private static Registration registered(Instant asked, Instant expiry) {
        return answered(new RegistryAnswer(asked, Presence.REGISTERED, expiry, null, null, null, List.of(), false));
    }

    private static Registration answered(RegistryAnswer answer) {
        return Registration.UNASKED.after(Rdap.Reply.of(answer));
    }

    private static Registration stored(Registration known) {
        return Registration.decode(Json.STORED.writeValueAsString(known));
    }

    private static PassiveVerdict judge(Registration known, LocalDate expiresOn, Instant now) {
        return new DomainVerdicts(DOMAIN, expiresOn, ZoneOffset.UTC, now).judge(known);
    }

    private static void expect(PassiveVerdict judged, Reason reason, String... inMessage) {
        assertThat(judged.reason()).isEqualTo(reason);
        assertThat(judged.message().toString()).contains(inMessage);
    }
}
