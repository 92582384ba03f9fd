package com.vitrinaengine.heartbeats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CronTest {
    private static final ZoneId PARIS = ZoneId.of("Europe/Paris");

    @Test
    void aFixedTimeRunsOnceAcrossEachClockChangeAndAWildcardFollowsTheClock() {
        assertThat(runs("30 2 * * *", "2027-03-27T12:00:00Z", 2))
                .containsExactly("2027-03-28T01:00:00Z", "2027-03-29T00:30:00Z");
        assertThat(runs("30 2 * * *", "2027-10-30T12:00:00Z", 2))
                .containsExactly("2027-10-31T00:30:00Z", "2027-11-01T01:30:00Z");
        assertThat(runs("30 * * * *", "2027-10-31T00:00:00Z", 3))
                .containsExactly("2027-10-31T00:30:00Z", "2027-10-31T01:30:00Z", "2027-10-31T02:30:00Z");
        assertThat(runs("30 * * * *", "2027-03-28T00:00:00Z", 2))
                .containsExactly("2027-03-28T00:30:00Z", "2027-03-28T01:30:00Z");
    }

    @Test
    void daysCombineAsInCrontab() {
        assertThat(runs("0 1 13 * FRI", "2027-01-08T12:00:00Z", 2))
                .containsExactly("2027-01-13T00:00:00Z", "2027-01-15T00:00:00Z");
        assertThat(runs("0 1 */2 * fri", "2027-01-02T12:00:00Z", 1)).containsExactly("2027-01-15T00:00:00Z");
        assertThat(runs(" 0\t1 * jan sat-sun", "2027-01-01T12:00:00Z", 3))
                .containsExactly("2027-01-02T00:00:00Z", "2027-01-03T00:00:00Z", "2027-01-09T00:00:00Z");
        assertThat(runs("0 1 29 2 *", "2027-01-01T00:00:00Z", 1)).containsExactly("2028-02-29T00:00:00Z");
        assertThat(runs("@Weekly", "2027-01-01T00:00:00Z", 1)).containsExactly("2027-01-02T23:00:00Z");
    }

    @Test
    void lIsTheLastDayOfTheMonth() {
        assertThat(runs("0 1 L * *", "2027-01-01T00:00:00Z", 2))
                .containsExactly("2027-01-31T00:00:00Z", "2027-02-28T00:00:00Z");
    }

    @Test
    void lIsRefusedBesideOtherDays() {
        for (String schedule : List.of("0 1 15,L * *", "0 1 L * fri")) {
            assertThatThrownBy(() -> Cron.normalise(schedule)).hasMessageContaining("cannot be combined");
        }
    }

    @Test
    void aStepMayHaveALeadingZeroOrBeLongerThanItsField() {
        assertThat(runs("*/05 * * * *", "2027-01-01T00:00:00Z", 2))
                .containsExactly("2027-01-01T00:05:00Z", "2027-01-01T00:10:00Z");
        assertThat(runs("*/120 * * * *", "2027-01-01T00:00:00Z", 2))
                .containsExactly("2027-01-01T01:00:00Z", "2027-01-01T02:00:00Z");
    }

    @Test
    void theKeyOfAScheduleIsTheOneThatEarlierReleasesStored() {
        assertThat(Cron.parse("30 2 * * 0").key()).isEqualTo("[1073741824, 4, 4294967294, 8190, 129]");
    }

    @Test
    void aBadScheduleNamesItsCause() {
        Map.of(
                        "61 * * * *", "\"61\" is not a minute",
                        "0 24 * * *", "not an hour",
                        "0 0 * foo *", "not a month",
                        "*/0 * * * *", "not a minute",
                        "0 0 * * 5-2", "runs backwards",
                        "0 0 30 2 *", "never comes",
                        "0 0 * *", "five parts",
                        "0 0 0 * * *", "five parts",
                        "@reboot", "five parts")
                .forEach((typed, cause) ->
                        assertThatThrownBy(() -> Cron.normalise(typed)).hasMessageContaining(cause));
    }

    /** Against a daemon that wakes every minute, and catches up on or passes over the minutes that a change skips or repeats. */
    @Test
    void itAgreesWithWalkingTheClockMinuteByMinute() {
        Random random = new Random(1);
        for (int round = 0; round < 300; round++) {
            ZoneId zone =
                    ZoneId.of(List.of("Europe/Paris", "America/Santiago", "Australia/Lord_Howe", "America/New_York")
                            .get(round % 4));
            int step = 1 + random.nextInt(40);
            int minute = random.nextInt(60);
            int hour = random.nextInt(4);
            boolean anyMinute = random.nextInt(3) == 0;
            boolean anyHour = random.nextInt(3) == 0;
            Cron cron = Cron.parse(
                    (anyMinute ? "*/" + step : "" + minute) + " " + (anyHour ? "*" : hour + ",23") + " * * *");
            Predicate<LocalDateTime> matches = at -> (anyMinute ? at.getMinute() % step == 0 : at.getMinute() == minute)
                    && (anyHour || at.getHour() == hour || at.getHour() == 23);
            Instant start = zone.getRules()
                    .nextTransition(Instant.parse("2027-01-01T00:00:00Z").plus(Duration.ofDays(random.nextInt(365))))
                    .getInstant()
                    .minus(Duration.ofMinutes(1 + random.nextInt(1500)));
            Instant last = start;
            LocalDateTime reached = LocalDateTime.ofInstant(start, zone);
            for (int i = 1; i < 3000; i++) {
                Instant now = start.plusSeconds(60L * i);
                LocalDateTime local = LocalDateTime.ofInstant(now, zone);
                boolean runs = (anyMinute || anyHour)
                        ? matches.test(local)
                        : Stream.iterate(reached.plusMinutes(1), it -> !it.isAfter(local), it -> it.plusMinutes(1))
                                .anyMatch(matches);
                reached = local.isAfter(reached) ? local : reached;
                if (runs) {
                    assertThat(cron.next(last, zone))
                            .as("%s in %s after %s", cron, zone, last)
                            .isEqualTo(now);
                    last = now;
                }
            }
            assertThat(last).isAfter(start);
        }
    }

    private static List<String> runs(String schedule, String after, int count) {
        Cron cron = Cron.parse(Cron.normalise(schedule));
        return Stream.iterate(Instant.parse(after), at -> cron.next(at, PARIS))
                .skip(1)
                .limit(count)
                .map(Instant::toString)
                .toList();
    }
}
