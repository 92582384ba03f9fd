package com.vitrinaengine.heartbeats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.vitrinaengine.check.CheckSettings;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.net.NoTarget;
import com.vitrinaengine.testing.Programs;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OnCalendarTest {
    private static final ZoneId PARIS = ZoneId.of("Europe/Paris");
    private static final Instant START = Instant.parse("2027-01-05T12:00:00Z");
    private static final Pattern RUN = Pattern.compile("(?:Next elapse|Iter[a-z.]* #\\d+): \\w+ (\\S+) (\\S+) UTC");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            daily                | 2027-01-05T23:00:00Z
            Weekly               | 2027-01-10T23:00:00Z
            quarterly            | 2027-03-31T22:00:00Z
            *:0/15               | 2027-01-05T12:15:00Z
            *-*-* 02:30:45       | 2027-01-06T01:30:45Z
            Saturday,sun 8:05    | 2027-01-09T07:05:00Z
            Mon *-*-01..07 04:00 | 2027-02-01T03:00:00Z
            *-*~01 18:00         | 2027-01-31T17:00:00Z
            Mon *-05~07/1        | 2027-05-30T22:00:00Z
            03-05                | 2027-03-04T23:00:00Z
            """)
    void theCommonFormsAreRead(String typed, Instant next) {
        assertThat(read(typed).next(START, PARIS)).isEqualTo(next);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2027-03-05 05:40 | write * for the year
            *:*/15           | write "0/15" for "*/15"
            25:00            | "25" is not an hour
            02:30:00.5       | "00.5" is not a second
            *-13-01          | "13" is not a month
            Fri..Mon 02:00   | "fri..mon" runs backwards
            nightly          | "nightly" is not a day of the week
            02:00 14:00      | Give one OnCalendar
            daily 02:00      | Give one OnCalendar
            daily Mars/Base  | not a time zone
            *-02-30          | never comes
            """)
    void aFormThatIsNotTakenNamesItsCause(String typed, String cause) {
        assertThatThrownBy(() -> Cron.normalise(typed))
                .isInstanceOf(InvalidInput.class)
                .hasMessageContaining(cause);
    }

    @Test
    void aTimeThatTheClocksSkipIsNotExpectedAndOneThatTheyRepeatIsExpectedOnce() {
        assertThat(runs(read("02:30"), Instant.parse("2027-03-27T12:00:00Z"), PARIS))
                .startsWith(Instant.parse("2027-03-29T00:30:00Z"));
        assertThat(runs(read("02:30"), Instant.parse("2027-10-30T12:00:00Z"), PARIS))
                .startsWith(Instant.parse("2027-10-31T00:30:00Z"), Instant.parse("2027-11-01T01:30:00Z"));
    }

    @ParameterizedTest
    @CsvSource({"Sun *-03~07/1 02:30", "* 2 25-31 3 */7"})
    void aTimeThatTheClocksSkipEveryYearIsRefused(String schedule) {
        HeartbeatCheck kind = new HeartbeatCheck();
        CheckSettings settings = CheckSettings.restore(kind, Map.of("schedule", schedule, "time_zone", "Europe/Paris"));
        assertThatThrownBy(() -> kind.validate(new NoTarget(HeartbeatCheck.ID), settings))
                .hasMessageContaining("the clocks skip it");
    }

    @Test
    void itAgreesWithSystemd() throws IOException {
        List<String> schedules = randomSchedules(200);
        schedules.addAll(List.of(
                "minutely", "hourly", "daily", "weekly", "monthly", "quarterly", "semiannually", "yearly", "annually"));
        assertAgreement(schedules, START, ZoneOffset.UTC, "");
    }

    @Test
    void itAgreesWithSystemdWhenTheClocksChange() throws IOException {
        List<String> schedules = List.of("02:30", "01..04:15", "hourly", "*:0/30", "daily");
        assertAgreement(schedules, Instant.parse("2027-03-27T22:40:00Z"), PARIS, " Europe/Paris");
        assertAgreement(schedules, Instant.parse("2027-10-30T22:40:00Z"), PARIS, " Europe/Paris");
    }

    @Test
    void whatIsWrittenReadsBackAsTheSameTimes() {
        for (String typed : randomSchedules(500)) {
            Cron schedule = read(typed);
            List<Instant> runs = runs(schedule, START, ZoneOffset.UTC);
            assertThat(OnCalendar.write(schedule, PARIS))
                    .as(typed)
                    .singleElement()
                    .satisfies(written -> assertThat(runs(read(written), START, ZoneOffset.UTC))
                            .isEqualTo(runs));
            schedule.forCrontab()
                    .ifPresent(written -> assertThat(runs(read(written), START, ZoneOffset.UTC))
                            .as("%s as %s", typed, written)
                            .isEqualTo(runs));
        }
    }

    @Test
    void mangledTextIsReadOrRefused() {
        Random random = new Random(2);
        String letters = " *-~:.,/09aM";
        int refused = 0;
        for (String typed : randomSchedules(2000)) {
            StringBuilder text = new StringBuilder(typed);
            int at = random.nextInt(text.length());
            text.replace(at, at + random.nextInt(4), "" + letters.charAt(random.nextInt(letters.length())));
            try {
                assertThat(read(text.toString()).next(START, PARIS)).isAfter(START);
            } catch (InvalidInput expected) {
                refused++;
            }
        }
        assertThat(refused).isBetween(500, 1950);
    }

    private static void assertAgreement(List<String> schedules, Instant from, ZoneId zone, String suffix)
            throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Programs.require("systemd-analyze").toString(),
                "calendar",
                "--iterations=6",
                "--base-time=@" + from.getEpochSecond()));
        schedules.forEach(it -> command.add(it + suffix));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().put("TZ", "UTC");
        String output = new String(builder.start().getInputStream().readAllBytes(), UTF_8);
        String[] answers = output.split("Normalized form", -1);
        assertThat(answers.length - 1).as(output).isEqualTo(schedules.size());
        for (int i = 0; i < schedules.size(); i++) {
            assertThat(runs(read(schedules.get(i) + suffix), from, zone))
                    .as(schedules.get(i))
                    .isEqualTo(RUN.matcher(answers[i + 1])
                            .results()
                            .map(it -> Instant.parse(it.group(1) + "T" + it.group(2) + "Z"))
                            .toList());
        }
    }

    private static List<String> randomSchedules(int count) {
        Random random = new Random(1);
        List<String> weekdays = List.of("", "", "", "Mon ", "Mon..Fri ", "sat,Sunday ", "Tue,Thu..Sun ", "Wed-Fri ");
        List<String> schedules = new ArrayList<>();
        while (schedules.size() < count) {
            String day = random.nextInt(6) == 0
                    ? "~" + List.of("01", "3", "07/1", "9/2", "1..3", "1,5").get(random.nextInt(6))
                    : "-" + values(random, 1, 28);
            String date =
                    random.nextBoolean() ? "" : (random.nextBoolean() ? "*-" : "") + values(random, 1, 12) + day + " ";
            schedules.add(weekdays.get(random.nextInt(weekdays.size())) + date + values(random, 0, 23) + ":"
                    + values(random, 0, 59) + (random.nextInt(4) == 0 ? ":" + values(random, 0, 59) : ""));
        }
        return schedules;
    }

    private static String values(Random random, int min, int max) {
        int low = random.nextInt(min, max / 2);
        int high = random.nextInt(max / 2 + 2, max + 1);
        return switch (random.nextInt(7)) {
            case 0 -> "%02d".formatted(low);
            case 1 -> high + "," + low;
            case 2 -> low + ".." + high;
            case 3 -> low + "/" + random.nextInt(1, max / 2);
            case 4 -> low + ".." + high + "/2";
            default -> "*";
        };
    }

    private static Cron read(String typed) {
        return Cron.parse(Cron.normalise(typed));
    }

    private static List<Instant> runs(Cron schedule, Instant after, ZoneId zone) {
        return Stream.iterate(after, at -> schedule.next(at, zone))
                .skip(1)
                .limit(6)
                .toList();
    }
}
