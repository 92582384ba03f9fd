package com.vitrinaengine.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.ShownForm;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The window that a form shows is the window that is saved. */
class WindowFormTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private Client api;
    private Person admin;

    @BeforeEach
    void start() {
        api = fixture.start().client;
        admin = Person.administrator(fixture);
        api.create("/monitors", "name", "Shop", "url", fixture.site().url(), "tags", List.of("acme"), "paused", true);
    }

    @Test
    void whatIsMissingIsAnErrorAtItsFieldAndNothingIsSaved() {
        ShownForm nothing = blank().send("field-when", "recurring");
        ShownForm noDays = nothing.send("tags", "acme");
        ShownForm noTime = noDays.send("day:fri", "true");
        ShownForm noStart = noTime.send("field-when", "once");

        assertThat(nothing.errorAt("monitors")).startsWith("Pick at least one monitor or tag");
        assertThat(noDays.errorAt("days")).startsWith("Tick a day of the week");
        assertThat(noTime.errorAt("at")).startsWith("Choose the time of day");
        assertThat(noStart.errorAt("starts_at")).isEqualTo("Choose a day and a time.");
        assertThat(api.get("/maintenance").each("/id")).isEmpty();
    }

    @Test
    void theAnswerSaysWhenARecurringWindowRunsAndForWhat() {
        ShownForm saved = blank().send(
                        "name",
                        "Backup",
                        "monitors",
                        "Shop",
                        "field-when",
                        "recurring",
                        "day:fri",
                        "true",
                        "days",
                        "15",
                        "day:last",
                        "true",
                        "at",
                        "02:00",
                        "time_zone",
                        "Europe/Paris");

        assertThat(saved.answer())
                .contains(
                        "“Backup” was saved. It covers: Shop.",
                        "02:00 (Europe/Paris)",
                        "Friday, Day 15 of the month, The last day",
                        "It will run from");
        assertThat(api.get("/maintenance").body()).contains("[\"fri\",\"15\",\"last\"]");
    }

    @Test
    void fieldsThatTheFormHidesAreNotSaved() {
        ShownForm saved = blank().send(
                        "covers",
                        "all",
                        "tags",
                        "acme",
                        "day:fri",
                        "true",
                        "starts_at",
                        "2031-01-01T10:00",
                        "time_zone",
                        "Nowhere");

        assertThat(saved.answer()).contains("It covers: all monitors. It is under way, until");
    }

    @Test
    void emptyingThePickersDoesNotWidenAWindowToAllMonitors() {
        String id = api.create("/maintenance", "tags", "acme", "duration", "1h");

        assertThat(settings(id).send("tags", "").errorAt("monitors")).isNotEmpty();
    }

    @Test
    void renamingARunningWindowKeepsItsSeconds() {
        fixture.time.pass(Duration.ofSeconds(47));
        assertOnlyTheNameChanges(api.create("/maintenance", "tags", "acme", "duration", "90s"));
    }

    @Test
    void renamingKeepsAStartInTheSecondOfTwoHoursWithOneName() {
        assertOnlyTheNameChanges(api.create(
                "/maintenance", "starts_at", "2031-10-26T01:30:12Z", "time_zone", "Europe/Paris", "duration", "1h"));
    }

    @Test
    void renamingKeepsTheDaysAsTheyWereWritten() {
        for (String days : List.of("daily", "sun, last, 3, mon", "mon-sun")) {
            assertOnlyTheNameChanges(api.create("/maintenance", "days", days, "at", "23:30", "duration", "1h"));
        }
    }

    @Test
    void aNewZoneKeepsTheTimeOfDayThatTheFormShows() {
        String id = api.create("/maintenance", "starts_at", "2031-07-01T10:00:00Z", "duration", "1h");

        settings(id).send("time_zone", "America/New_York");

        assertThat(api.get("/maintenance/" + id).text("/starts_at")).startsWith("2031-07-01T14:00");
    }

    @Test
    void aStartThatIsMovedWithinARepeatedHourStaysInThatHour() {
        String id = api.create(
                "/maintenance", "starts_at", "2031-10-26T01:30:00Z", "time_zone", "Europe/Paris", "duration", "1h");

        settings(id).send("starts_at", "2031-10-26T02:40");

        assertThat(api.get("/maintenance/" + id).text("/starts_at")).startsWith("2031-10-26T01:40");
    }

    @Test
    void aStartThatTheClocksSkipIsRefused() {
        ShownForm refused = blank().send(
                        "covers",
                        "all",
                        "field-when",
                        "once",
                        "starts_at",
                        "2031-03-30T02:30",
                        "time_zone",
                        "Europe/Paris");

        assertThat(refused.errorAt("starts_at")).startsWith("There is no 02:30 on that day in Europe/Paris");
    }

    private void assertOnlyTheNameChanges(String id) {
        String before = api.get("/maintenance/" + id).body();

        assertThat(settings(id).send("name", "Renamed").answer()).contains("“Renamed” was saved");

        assertThat(api.get("/maintenance/" + id).body()).isEqualTo(before.replace("\"Maintenance\"", "\"Renamed\""));
    }

    private ShownForm blank() {
        return ShownForm.at(admin, "/maintenance/new");
    }

    private ShownForm settings(String id) {
        return ShownForm.at(admin, "/maintenance/" + id + "/settings");
    }
}
