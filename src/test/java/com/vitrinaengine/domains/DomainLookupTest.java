package com.vitrinaengine.domains;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.core.Phrase;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class DomainLookupTest {
    private static final Instant NOW = Instant.parse("2027-01-05T12:00:00Z");
    private static final Duration DAY = Duration.ofDays(1);
    private static final Rdap.Reply ANSWER = Rdap.Reply.of(new RegistryAnswer(
            NOW,
            RegistryAnswer.Presence.REGISTERED,
            NOW.plus(Duration.ofDays(200)),
            null,
            null,
            null,
            List.of(),
            false));
    private static final DomainLookup UNASKED = DomainLookup.unasked(NOW);
    private static final DomainLookup ANSWERED = UNASKED.after(ANSWER, NOW);

    @Test
    void theRegistryIsAskedAgainADayAfterAnAnswer() {
        assertThat(ANSWERED.nextAt()).isEqualTo(NOW.plus(DAY));
    }

    @Test
    void theRegistryIsAskedAgainAnHourAfterAFailure() {
        assertThat(ANSWERED.after(failure(null), NOW).nextAt()).isEqualTo(NOW.plus(Duration.ofHours(1)));
    }

    @Test
    void aFirstPauseIsAsLongAsTheRegistryAsksAndARepeatedOneAtLeastAMinute() {
        DomainLookup paused = ANSWERED.after(failure(Duration.ofSeconds(5)), NOW);
        assertThat(paused.nextAt()).isEqualTo(NOW.plusSeconds(5));
        assertThat(paused.after(failure(Duration.ofSeconds(5)), NOW).nextAt()).isEqualTo(NOW.plusSeconds(60));
        assertThat(paused.after(failure(Duration.ofSeconds(90)), NOW).nextAt()).isEqualTo(NOW.plusSeconds(90));
    }

    @Test
    void aNewMonitorWaitsADayForItsFirstAnswer() {
        assertThat(UNASKED.registrationFor(NOW, NOW.plus(DAY).minusMillis(1))).isEmpty();
        assertThat(UNASKED.registrationFor(NOW, NOW.plus(DAY))
                        .orElseThrow()
                        .failure()
                        .toString())
                .contains("more than a day late");
    }

    @Test
    void anAnswerStandsUntilTheNextLookupIsADayLate() {
        Instant limit = ANSWERED.nextAt().plus(DAY);
        assertThat(ANSWERED.registrationFor(NOW, limit)).contains(ANSWERED.registration());
        Registration late = ANSWERED.registrationFor(NOW, limit.plusMillis(1)).orElseThrow();
        assertThat(late.failure().toString()).contains("more than a day late");
        assertThat(late.answer()).isEqualTo(ANSWER.answer());
    }

    @Test
    void aResumedMonitorUsesARecentAnswerForADay() {
        Instant resumed = ANSWERED.nextAt().plus(DAY);
        assertThat(ANSWERED.registrationFor(resumed, resumed.plus(DAY))).contains(ANSWERED.registration());
    }

    @Test
    void aResumedMonitorIgnoresAnOutdatedAnswer() {
        Instant resumed = ANSWERED.nextAt().plus(DAY).plusMillis(1);
        assertThat(ANSWERED.registrationFor(resumed, resumed)).isEmpty();
    }

    @Test
    void aRequestedLookupKeepsAMinuteFromTheLastOne() {
        DomainLookup asked = new DomainLookup(ANSWERED.registration(), NOW.plus(DAY), NOW, NOW, null);

        assertThat(asked.nextLookupAt(false, NOW)).isEqualTo(NOW.plus(DAY));
        assertThat(asked.nextLookupAt(true, NOW.plusSeconds(10))).isEqualTo(NOW.plusSeconds(60));
        assertThat(asked.nextLookupAt(true, NOW.plusSeconds(90))).isEqualTo(NOW.plusSeconds(90));
    }

    @Test
    void aRequestedLookupWaitsForTheRegistrysPause() {
        Instant pauseEnds = NOW.plusSeconds(7200);
        DomainLookup paused = new DomainLookup(ANSWERED.registration(), NOW.plus(DAY), NOW, NOW, pauseEnds);

        assertThat(paused.nextLookupAt(true, NOW.plusSeconds(90))).isEqualTo(pauseEnds);
    }

    @Test
    void aLookupIsUnderWayUntilItsReplyOrTheEndOfItsLease() {
        DomainLookup begun = new DomainLookup(Registration.UNASKED, NOW, NOW, null, null);

        assertThat(begun.isUnderWay(NOW)).isTrue();
        assertThat(begun.isUnderWay(NOW.plus(DomainLookup.LEASE))).isFalse();
        assertThat(begun.after(ANSWER, NOW).isUnderWay(NOW)).isFalse();
    }

    private static Rdap.Reply failure(Duration pause) {
        return new Rdap.Reply(null, Phrase.verbatim("No answer."), false, pause);
    }
}
