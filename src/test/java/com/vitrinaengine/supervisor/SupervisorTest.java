package com.vitrinaengine.supervisor;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.Receivers;
import com.vitrinaengine.testing.Site;
import com.vitrinaengine.testing.Sql;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@OnEachDatabase
class SupervisorTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private final Receivers receivers = new Receivers(fixture);

    @Test
    void whenResultsCannotBeStoredEveryoneIsToldWhatIsFailingAndThenThatItIsOver() {
        fixture.start();
        Site hook = receivers.webhook();
        Site people = receivers.people("people");
        Site pager = receivers.pager();
        Site client = receivers.people("client", "tags", "acme");
        Site site = fixture.site();
        fixture.monitor(site.url(), "confirm_after", 1);
        fixture.client
                .as(
                        "/workspaces/" + fixture.client.create("/workspaces", "name", "B", "networks", "127.0.0.0/8"),
                        "editor")
                .create("/monitors", "name", "Their shop", "url", site.url());
        fixture.seconds(5);
        Runnable mend = Sql.refuseUpdates(fixture, "latest_checks");
        site.reply = Site.status(500);
        fixture.seconds(100);
        assertThat(hook.events()).isEmpty();
        fixture.seconds(100);
        assertThat(hook.events()).containsExactly("instance.failing");
        assertThat(hook.requests.get(0).json().path("message").asString()).contains("storing results");
        assertThat(hook.requests.get(0).json().path("failing_monitors")).hasToString("[\"Shop\"]");
        assertThat(people.requests.get(0).json().path("message").asString()).contains("failing meanwhile: Shop");
        assertThat(Receivers.openPages(pager)).hasSize(1);
        assertThat(Person.administrator(fixture).get("/").body())
                .containsPattern("(?s)<h1>.*Vitrina itself is in trouble.*storing results");

        site.reply = Site.status(200);
        mend.run();
        fixture.minutes(2);
        assertThat(hook.events())
                .containsExactlyInAnyOrder("instance.failing", "monitor.down", "instance.working", "monitor.up");
        assertThat(Receivers.titles(people)).anyMatch(title -> title.contains("Vitrina is working again"));
        assertThat(Receivers.openPages(pager)).isEmpty();
        assertThat(client.requests).isEmpty();
        assertThat(fixture.client.get("/events").each("/type"))
                .containsOnlyOnce("instance.failing", "instance.working");
        assertThat(fixture.client.get("/deliveries").each("/event/type"))
                .filteredOn("instance.failing"::equals)
                .hasSize(3);
    }

    @Test
    void peopleAreRemindedEveryHalfHourAndAnUnreachableChannelIsTriedAgain() {
        fixture.start();
        Site hook = receivers.webhook();
        Site people = receivers.people("people");
        Site manager = receivers.people("manager", "escalate_after", "10m");
        people.reply = (socket, request) ->
                Site.status(people.requests.size() == 1 ? 503 : 200).to(socket, request);
        fixture.stalledLoop = "delivering alerts";
        fixture.minutes(11);
        assertThat(List.of(people.requests.size(), manager.requests.size())).containsExactly(2, 0);
        fixture.minutes(23);
        assertThat(List.of(people.requests.size(), manager.requests.size())).containsExactly(3, 1);
        assertThat(hook.events()).containsExactly("instance.failing");
    }

    @Test
    void anAlertThatIsOpenAtARestartStillEnds() {
        fixture.start();
        Site pager = receivers.pager();
        Site hook = receivers.webhook();
        fixture.stalledLoop = "storing results";
        fixture.minutes(3);
        assertThat(Receivers.openPages(pager)).hasSize(1);
        fixture.stalledLoop = "";
        fixture.restart(Duration.ZERO);
        fixture.minutes(2);
        assertThat(Receivers.openPages(pager)).isEmpty();
        assertThat(hook.events()).containsExactly("instance.failing", "instance.working");
    }

    @Test
    void aLongStopIsAnnouncedWithItsGapAndAShortOneIsNot() {
        fixture.start();
        Site hook = receivers.webhook();
        Site pager = receivers.pager();
        fixture.seconds(1);
        fixture.restart(Duration.ofMinutes(4));
        fixture.seconds(20);
        assertThat(hook.events()).isEmpty();
        fixture.restart(Duration.ofHours(2));
        fixture.seconds(20);
        assertThat(hook.events()).containsExactly("instance.restarted");
        assertThat(hook.requests.get(0).json().path("message").asString()).contains("had been stopped", "for 2 h");
        assertThat(pager.requests).isEmpty();
    }

    @Test
    void aCrashIsAnnouncedHoweverShort() {
        Site hook = fixture.start().webhook();
        fixture.seconds(1);
        fixture.stop();
        Sql.run(fixture, "UPDATE server_runs SET stopped = FALSE");
        fixture.restart(Duration.ofSeconds(8));
        fixture.seconds(60);
        assertThat(hook.events()).containsExactly("instance.restarted");
        assertThat(hook.requests.get(0).json().path("message").asString()).contains("crashed", "for 8 s");
    }
}
