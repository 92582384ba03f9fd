package com.vitrinaengine.statuspage;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableListMultimap;
import com.vitrinaengine.core.state.Period;
import com.vitrinaengine.definitions.Stored;
import com.vitrinaengine.definitions.StoredKeys;
import com.vitrinaengine.store.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Timelines of the mail about maintenance. Times are in days. */
class AutomaticNewsTest {
    private static final Stored<StatusPage> PAGE = new Stored<>(
            1, "stp_1", 1, false, StatusPage.decode(new StoredKeys(Json.MAPPER.readTree("{\"slug\": \"a\"}"))), false);

    private String state = "";
    private List<AutomaticNews.Mailing> mailings;

    @Test
    void aWindowIsAnnouncedOnceAndItsEndIsNot() {
        assertThat(mailOn(0, once(10))).containsExactly("Planned maintenance");
        assertThat(mailOn(1, once(10))).isEmpty();
        assertThat(mailOn(10, once(10))).isEmpty();
        assertThat(mailOn(11)).isEmpty();
        assertThat(state).isEmpty();
    }

    @Test
    void aWindowThatBeginsAsItIsMadeIsNotAnnounced() {
        assertThat(mailOn(5, once(5))).isEmpty();
    }

    @Test
    void aMoveInEitherDirectionIsAnnounced() {
        mailOn(0, once(10));

        assertThat(mailOn(1, once(12))).containsExactly("Maintenance moved");
        assertThat(mailOn(2, once(8))).containsExactly("Maintenance moved");
    }

    @Test
    void aCancellationGoesOnceToTheSubscribersWhoWereMailedTheWindow() {
        mailOn(1, once(10));

        assertThat(mailOn(4)).containsExactly("Maintenance called off");
        assertThat(mailings.get(0).subscribedBy()).isEqualTo(day(1));
        assertThat(mailOn(5)).isEmpty();
    }

    @Test
    void aDailyWindowIsAnnouncedThreeDaysAheadAndThenWeekly() {
        assertThat(mailOn(7, recurring(10))).isEmpty();
        assertThat(mailOn(8, recurring(10))).containsExactly("Planned maintenance");
        assertThat(mailOn(15, recurring(16))).isEmpty();
        assertThat(mailOn(16, recurring(17))).containsExactly("Planned maintenance");
    }

    @Test
    void aDamagedRecordLeadsToASecondMailRatherThanNone() {
        mailOn(0, once(10));
        state += "x";

        assertThat(mailOn(1, once(10))).containsExactly("Planned maintenance");
    }

    /** Returns the subjects, up to their colons. */
    private List<String> mailOn(int day, Snapshot.Planned... maintenance) {
        PageHistory history =
                new PageHistory(PAGE, day(day), List.of(), List.of(), ImmutableListMultimap.of(), List.of());
        AutomaticNews news = new AutomaticNews(state, history, List.of(maintenance));
        state = news.stateAfter();
        mailings = news.mailings;
        return mailings.stream()
                .map(mailing -> mailing.news().get().subject().replaceFirst(":.*", ""))
                .toList();
    }

    private static Snapshot.Planned once(int day) {
        return window(day, false);
    }

    private static Snapshot.Planned recurring(int day) {
        return window(day, true);
    }

    private static Snapshot.Planned window(int day, boolean recurs) {
        return new Snapshot.Planned(
                "occurrence", "1", recurs, day(0), new Period(day(day), day(day).plusSeconds(3600)), null, Set.of());
    }

    private static Instant day(int day) {
        return Instant.parse("2027-01-01T00:00:00Z").plus(Duration.ofDays(day));
    }
}
