package com.vitrinaengine.domains;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.check.Warning;
import com.vitrinaengine.domains.RegistryAnswer.Presence;
import com.vitrinaengine.results.PassiveMonitors.PassiveVerdict;
import com.vitrinaengine.store.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Days are counted from the domain's first expiry. What is known is stored and read again at each step, as across a restart. */
class RenewalTimelineTest {
    private static final Instant EXPIRY = Instant.parse("2027-03-01T08:00:00Z");
    private static final String ADDED = "auto renew period";
    private static final int NEXT_YEAR = 366;

    private Registration known = Registration.UNASKED;
    private Instant confirmedUntil;
    private Instant confirmedRegistration;

    @Test
    void anAddedYearIsUnconfirmedUntilTheGracePeriodEnds() {
        assertThat(answer(-1, "active", "expiration", 0)).isEqualTo("up until 0");
        assertThat(answer(1, ADDED, "expiration", NEXT_YEAR)).isEqualTo("unconfirmed after 0");
        assertThat(answer(44, ADDED, "expiration", NEXT_YEAR)).isEqualTo("unconfirmed after 0");
        assertThat(answer(46, "active", "expiration", NEXT_YEAR)).isEqualTo("up until 366");
    }

    @Test
    void anAddedYearThatIsADayLongerKeepsTheKnownDate() {
        answer(-1, "active", "expiration", 0);

        assertThat(answer(-1, "autoRenewPeriod", "expiration", NEXT_YEAR + 1)).isEqualTo("unconfirmed after 0");
    }

    @Test
    void aDomainFirstSeenInTheGracePeriodIsUnconfirmed() {
        assertThat(answer(3, ADDED, "expiration", NEXT_YEAR)).isEqualTo("unconfirmed after 0");
    }

    @Test
    void aPauseOfAYearDoesNotCarryAnOldDateOver() {
        answer(-400, "active", "expiration", -365);

        assertThat(answer(3, ADDED, "expiration", NEXT_YEAR)).isEqualTo("unconfirmed after 0");
    }

    @Test
    void aFurtherYearDuringTheGracePeriodShowsPayment() {
        answer(1, ADDED, "expiration", NEXT_YEAR);

        assertThat(answer(5, ADDED, "expiration", 731)).isEqualTo("up until 731");
    }

    @Test
    void anAddedYearDoesNotEndAnOutage() {
        assertThat(answer(0, "active", "expiration", 0)).isEqualTo("down, with the date 0");
        assertThat(answer(1, ADDED, "expiration", NEXT_YEAR)).isEqualTo("down, with the date 0");
        assertThat(answer(2, ADDED, "expiration", NEXT_YEAR)).isEqualTo("down, with the date 0");
    }

    @Test
    void theEndOfAHoldEndsTheOutageButConfirmsNothing() {
        answer(-1, "active", "expiration", 0);

        assertThat(answer(5, "client hold", "expiration", NEXT_YEAR)).isEqualTo("down, with the date 0");
        assertThat(answer(6, ADDED, "expiration", NEXT_YEAR)).isEqualTo("unconfirmed after 0");
    }

    @Test
    void aDomainThatIsNeverPaidForNeverGetsALaterDate() {
        answer(-1, "active", "expiration", 0);
        answer(1, ADDED, "expiration", NEXT_YEAR);

        assertThat(answer(40, "redemption period", "expiration", NEXT_YEAR)).isEqualTo("down, with the date 0");
        assertThat(answer(70, "pending delete", "expiration", NEXT_YEAR)).isEqualTo("down, with the date 0");
        assertThat(reply(75, Rdap.Reply.of(RegistryAnswer.of(Presence.NOT_REGISTERED, day(75)))))
                .isEqualTo("down, with the date none");
        assertThat(answer(76, "active", "expiration", 442, "registration", 76)).isEqualTo("down, with the date 0");
    }

    @Test
    void aDomainThatIsRedeemedIsUp() {
        answer(-1, "active", "expiration", 0);
        answer(40, "redemption period", "expiration", NEXT_YEAR);

        assertThat(answer(41, "active", "expiration", NEXT_YEAR, "registration", -365))
                .isEqualTo("up until 366");
    }

    @Test
    void aRegistrarsDateThatHasPassedIsDownUntilItMoves() {
        assertThat(answer(3, ADDED, "expiration", NEXT_YEAR, "registrar expiration", 0))
                .isEqualTo("down, with the date 0");
        assertThat(answer(4, ADDED, "expiration", NEXT_YEAR, "registrar expiration", NEXT_YEAR))
                .isEqualTo("up until 366");
    }

    @Test
    void anExpiredDomainsResultStillSaysThatItsRenewalIsUnconfirmed() {
        answer(3, ADDED, "expiration", NEXT_YEAR, "registrar expiration", 0);

        assertThat(verdict(3).facts().warnings()).map(Warning::code).containsExactly(Warning.Code.RENEWAL_UNCONFIRMED);
    }

    @Test
    void aYearAddedBeforeTheRegistrarsDateIsUnconfirmed() {
        assertThat(answer(-1, ADDED, "expiration", NEXT_YEAR, "registrar expiration", 0))
                .isEqualTo("unconfirmed after 0");
    }

    @Test
    void theEarlierOfTheTwoDatesCounts() {
        assertThat(answer(-20, "active", "expiration", NEXT_YEAR, "registrar expiration", 0))
                .isEqualTo("up until 0");
        assertThat(answer(-19, "active", "expiration", 0, "registrar expiration", NEXT_YEAR))
                .isEqualTo("up until 0");
        assertThat(answer(-18, "active", "registrar expiration", 0)).isEqualTo("up until 0");
    }

    @Test
    void aRegistrarsDateIsStaleOnceTheDomainHasOutlivedTheGracePeriod() {
        assertThat(answer(45, "active", "expiration", NEXT_YEAR, "registrar expiration", 0))
                .isEqualTo("down, with the date 0");
        assertThat(answer(46, "active", "expiration", NEXT_YEAR, "registrar expiration", 0))
                .isEqualTo("unconfirmed after 0");
    }

    @Test
    void aStaleDateDoesNotHideTheNextExpiry() {
        assertThat(answer(310, "active", "expiration", NEXT_YEAR, "registrar expiration", 0))
                .isEqualTo("up until 366");
    }

    @Test
    void aFailingRegistryKeepsTheDateThatWasPaidFor() {
        answer(1, ADDED, "expiration", NEXT_YEAR);

        assertThat(reply(2, Rdap.Reply.failed(Phrase.verbatim("No answer.")))).isEqualTo("unknown, with the date 0");
    }

    @Test
    void aConfirmationHoldsForOneYearOnly() {
        answer(3, ADDED, "expiration", NEXT_YEAR, "registrar expiration", 0);
        confirmedUntil = known.dateToConfirm();

        assertThat(answer(4, ADDED, "expiration", NEXT_YEAR, "registrar expiration", 0))
                .isEqualTo("up until 366");
        assertThat(answer(367, ADDED, "expiration", 731)).isEqualTo("unconfirmed after 366");
    }

    @Test
    void aConfirmationDoesNotCoverSomeoneElsesRegistration() {
        answer(3, ADDED, "expiration", NEXT_YEAR);
        confirmedUntil = known.dateToConfirm();

        assertThat(answer(40, "active", "expiration", 406, "registration", 40)).isEqualTo("down, with the date 0");
    }

    @Test
    void aConfirmationDoesNotHideAHold() {
        answer(3, ADDED, "expiration", NEXT_YEAR);
        confirmedUntil = known.dateToConfirm();

        assertThat(answer(40, "redemption period", "expiration", NEXT_YEAR)).isEqualTo("down, with the date 0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"active", "redemption period", "pending delete"})
    void aRegistrationThatIsDatedAnewBeforeTheExpiryIsDown(String statusBefore) {
        answer(-200, statusBefore, "expiration", 0, "registration", -700);

        assertThat(answer(-199, "active", "expiration", 166, "registration", -199))
                .isEqualTo("down, with the date 0");
    }

    @Test
    void aNewRegistrationAfterADeletionIsDownHoweverLongItLasts() {
        answer(-200, "active", "expiration", 0, "registration", -700);
        notFound(-199);

        assertThat(answer(-198, "active", "expiration", 167, "registration", -198))
                .isEqualTo("down, with the date 0");
        assertThat(answer(160, "active", "expiration", 167, "registration", -198))
                .isEqualTo("down, with the date 0");
        assertThat(answer(161, "active", "expiration", 532)).isEqualTo("down, with the date 0");
    }

    @Test
    void theSameRegistrationAfterA404IsUp() {
        answer(-200, "active", "expiration", 0, "registration", -700);
        notFound(-199);

        assertThat(answer(-198, "active", "expiration", 0, "registration", -700))
                .isEqualTo("up until 0");
    }

    @Test
    void aCorrectionOfAnOldRegistrationsDateIsNoNewRegistration() {
        answer(-200, "active", "expiration", 0, "registration", -700);

        assertThat(answer(-199, "active", "expiration", 0, "registration", -600))
                .isEqualTo("up until 0");
    }

    @Test
    void aConfirmedRegistrationStaysConfirmedUntilTheNextNewOne() {
        answer(-20, "active", "expiration", 0, "registration", -700);
        answer(-19, "active", "expiration", 346, "registration", -19);
        confirmedRegistration = known.registrationToConfirm();

        assertThat(answer(-18, "active", "expiration", 346, "registration", -19))
                .isEqualTo("up until 346");
        assertThat(answer(100, "active", "expiration", 711, "registration", -19))
                .isEqualTo("up until 711");
        assertThat(answer(101, "active", "expiration", 466, "registration", 101))
                .startsWith("down");
    }

    @Test
    void theStatusTransferPeriodCountsAsATransfer() {
        answer(-20, "active", "expiration", 0, "registration", -700);

        assertThat(answer(-19, "transfer period", "expiration", 346, "registration", -19))
                .isEqualTo("unconfirmed after 0");
    }

    @Test
    void aRegistrationThatATransferDatedAnewIsOnlyUnconfirmed() {
        answer(-20, "active", "expiration", 0, "registration", -700);

        assertThat(answer(-19, "active", "expiration", 346, "registration", -19, "transfer", -19))
                .isEqualTo("unconfirmed after 0");
        assertThat(answer(300, "active", "expiration", 346, "registration", -19, "transfer", -19))
                .isEqualTo("unconfirmed after 346");
    }

    @Test
    void aTransferDoesNotExplainANewRegistrationAfterADeletion() {
        answer(-20, "pending delete", "expiration", 0, "registration", -700);

        assertThat(answer(-19, "active", "expiration", 346, "registration", -19, "transfer", -19))
                .isEqualTo("down, with the date 0");
    }

    @ParameterizedTest
    @CsvSource({"-200, client hold", "1, active"})
    void aFailingRegistryDoesNotEndAnOutage(int today, String status) {
        answer(today, status, "expiration", 0);

        assertThat(reply(today + 1, Rdap.Reply.failed(Phrase.verbatim("503.")))).isEqualTo("down, with the date 0");
        assertThat(reply(today + 9, Rdap.Reply.notRdap(Phrase.verbatim("HTML."))))
                .isEqualTo("down, with the date 0");
        assertThat(answer(today + 10, "active", "expiration", NEXT_YEAR)).isEqualTo("up until 366");
    }

    @Test
    void anAnswerWithoutAnExpiryKeepsTheDate() {
        answer(-20, "active", "expiration", 0);

        assertThat(answer(-19, "active")).isEqualTo("unknown, with the date 0");
        assertThat(answer(-18, "active", "expiration", 0)).isEqualTo("up until 0");
    }

    @Test
    void anAnswerWithoutAnExpiryBeginsAHoldAtOnceAndEndsItOnlyLater() {
        answer(-20, "active", "expiration", 0);

        assertThat(answer(-19, "client hold")).isEqualTo("down, with the date 0");
        assertThat(answer(-18, "active")).isEqualTo("down, with the date 0");
        assertThat(answer(-16, "active")).isEqualTo("unknown, with the date 0");
    }

    @Test
    void anAnswerWithoutTheRegistrarsDateKeepsThatDate() {
        answer(-5, "active", "expiration", NEXT_YEAR, "registrar expiration", 0);

        assertThat(answer(-4, "active", "expiration", NEXT_YEAR)).isEqualTo("up until 0");
        assertThat(answer(-3, "active", "expiration", 731)).isEqualTo("up until 731");
    }

    @Test
    void anAnswerWithoutTheRegistrysDateKeepsThatDate() {
        answer(-5, "active", "expiration", 0, "registrar expiration", NEXT_YEAR);

        assertThat(answer(-4, "active", "registrar expiration", NEXT_YEAR)).isEqualTo("unknown, with the date 0");
    }

    @Test
    void aRegistryThatLeavesTheListKeepsItsDate() {
        answer(-20, "active", "expiration", 0);

        assertThat(reply(-19, Rdap.Reply.of(RegistryAnswer.of(Presence.NO_RDAP, day(-19)))))
                .isEqualTo("unknown, with the date 0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"soft expiration", "Record expires"})
    void otherNamesOfTheEventAreRead(String event) {
        assertThat(answer(-5, "active", event, 0)).isEqualTo("up until 0");
    }

    private void notFound(int today) {
        assertThat(reply(today, Rdap.Reply.of(RegistryAnswer.of(Presence.NOT_REGISTERED, day(today)))))
                .startsWith("down");
    }

    /** @param events alternating actions and days */
    private String answer(int today, String status, Object... events) {
        List<Map<String, String>> dated = Json.object(events).entrySet().stream()
                .map(it -> Map.of(
                        "eventAction",
                        it.getKey(),
                        "eventDate",
                        day((int) it.getValue()).toString()))
                .toList();
        Object domain = Map.of("status", List.of(status), "events", dated);
        return reply(today, Rdap.Reply.of(RegistryAnswer.read(Json.MAPPER.valueToTree(domain), day(today))));
    }

    private String reply(int today, Rdap.Reply reply) {
        known = Registration.decode(Json.STORED.writeValueAsString(known.after(reply)));
        PassiveVerdict verdict = verdict(today);
        Instant expiry = verdict.facts().domainExpiry();
        Object date = expiry == null ? "none" : Duration.between(EXPIRY, expiry).toDays();
        if (verdict.reason() != null) {
            return (verdict.reason() == Reason.DOMAIN_EXPIRED ? "down" : "unknown") + ", with the date " + date;
        }
        boolean warns =
                verdict.facts().warnings().stream().anyMatch(it -> it.code() == Warning.Code.RENEWAL_UNCONFIRMED);
        return (warns ? "unconfirmed after " : "up until ") + date;
    }

    private PassiveVerdict verdict(int today) {
        return new DomainVerdicts(new DomainName("example.com"), null, ZoneOffset.UTC, day(today))
                .judge(known.confirmedBy(new WatchedDomains.Watch(false, confirmedUntil, confirmedRegistration)));
    }

    private static Instant day(int number) {
        return EXPIRY.plus(Duration.ofDays(number));
    }
}
