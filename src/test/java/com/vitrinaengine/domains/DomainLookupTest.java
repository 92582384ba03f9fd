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
    private static final Rdap.Reply ANSWER = new Rdap.Reply(
            new Registration.Answer(NOW, Registration.Presence.REGISTERED, NOW.plus(Duration.ofDays(200)), List.of()),
            null,
            null);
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

    private static Rdap.Reply failure(Duration pause) {
        return new Rdap.Reply(null, Phrase.verbatim("No answer."), pause);
    }
}
