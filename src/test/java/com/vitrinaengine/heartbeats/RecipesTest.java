package com.vitrinaengine.heartbeats;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.check.CheckSettings;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecipesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            schedule | 15 4 * * mon-fri  | 15 4 * * mon-fri
            schedule | @daily            | @daily
            schedule | 5/20 3 * * *      | 5,25,45 3 * * *
            schedule | 0 1 13 * sat-sun  | 0 1 13 * 6,7
            schedule | Mon..Fri 02:30    | 30 2 * * 1-5
            schedule | *:0/15            | */15 * * * *
            period   | 1m                | * * * * *
            period   | 10m               | */10 * * * *
            period   | 1h                | 0 * * * *
            period   | 6h                | 0 */6 * * *
            period   | 1d                | 0 4 * * *
            period   | 7d                | 0 4 * * 0
            """)
    void theCronLineBeginsWithTheMonitorsSchedule(String key, String value, String schedule) {
        assertThat(recipes(Map.of(key, value)).cron())
                .startsWith(schedule + " u=")
                .doesNotContain("%");
    }

    @ParameterizedTest
    @CsvSource({
        "period, 30s",
        "period, 45m",
        "period, 90m",
        "period, 5h",
        "period, 3d",
        "schedule, *-*~01",
        "schedule, 0 1 l * *",
        "schedule, 02:30:15",
        "schedule, Mon *-*-01..07"
    })
    void timesThatCronCannotKeepAreLeftOutOfTheLine(String key, String value) {
        assertThat(recipes(Map.of(key, value)).cron()).startsWith("u=");
    }

    @Test
    void theTimerHasTheScheduleAndItsZone() {
        assertThat(recipes(Map.of("schedule", "*/15 2-4 * * 1,5", "time_zone", "Europe/Paris"))
                        .systemdTimer())
                .contains("\nOnCalendar=Mon,Fri *-*-* 02..04:00/15:00 Europe/Paris\n");
    }

    @Test
    void aDayOrAWeekdayTakesTwoLinesOfTheTimer() {
        assertThat(recipes(Map.of("schedule", "0 1 13 * fri")).systemdTimer())
                .contains("\nOnCalendar=*-*-13 01:00:00 UTC\nOnCalendar=Fri *-*-* 01:00:00 UTC\n");
    }

    @Test
    void theTimerOfAPeriodCountsFromTheLastRun() {
        assertThat(recipes(Map.of("period", "90m")).systemdTimer()).contains("\nOnUnitActiveSec=5400s\n");
    }

    private static Recipes recipes(Map<String, Object> settings) {
        return new Recipes(
                "https://monitor.site.test/ping/token", CheckSettings.restore(new HeartbeatCheck(), settings));
    }
}
