package com.vitrinaengine.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.ShownForm;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Corrections of an incident that lay in the hour which Paris had twice, from 01:00 UTC on. */
class IncidentTimesFormTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private Client api;
    private String incident;
    private ShownForm correction;

    @BeforeEach
    void write() {
        api = fixture.start().client;
        String incidents = "/status-pages/" + api.create("/status-pages", "slug", "shop", "time_zone", "Europe/Paris")
                + "/incidents";
        incident = incidents + "/"
                + api.create(
                        incidents,
                        "title",
                        "Slow",
                        "message",
                        "Over.",
                        "started_at",
                        "2025-10-26T01:10:12Z",
                        "resolved_at",
                        "2025-10-26T01:40:34Z");
        correction = ShownForm.at(Person.administrator(fixture), incident + "/edit");
    }

    @Test
    void aNewTitleMovesNoTime() {
        assertThat(correction.send("title", "Slower").answer()).startsWith("The incident “Slower” was corrected.");

        assertThat(api.get(incident).body()).contains("2025-10-26T01:10:12", "2025-10-26T01:40:34");
    }

    @Test
    void aStartThatIsMovedByMinutesDoesNotMoveByAnHour() {
        correction.send("started_at", "2025-10-26T02:05");

        assertThat(api.get(incident).body()).contains("2025-10-26T01:05:00", "2025-10-26T01:40:34");
    }

    @Test
    void aTimeThatTheClocksSkipIsRefused() {
        assertThat(correction.send("started_at", "2025-03-30T02:30").errorAt("started_at"))
                .startsWith("There is no 02:30 on that day");
    }
}
