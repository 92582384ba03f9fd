package com.vitrinaengine.heartbeats;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Site;
import com.vitrinaengine.testing.Sql;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A heartbeat on the whole product, where it meets a restart, a step of the clock, a pause or a removal. */
class InterruptedHeartbeatTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private Site hook;

    @BeforeEach
    void start() {
        hook = fixture.start().webhook();
    }

    @Test
    void aJobThatHangsAcrossAShortRestartIsAnnouncedAsUncheckedUntilItsNextSignal() {
        PingedJob job = new PingedJob(fixture, "period", "1d", "grace", "1m");
        job.ping("");
        job.ping("/start");
        fixture.restart(Duration.ofSeconds(9));

        job.expectChangeIn(60, "up", "unknown");
        assertThat(job.message()).contains("had not ended", "may have been lost");
        for (int minute = 0; minute < 17; minute++) {
            job.waitFor(Duration.ofMinutes(1));
        }
        assertThat(hook.events()).containsExactly("monitor.unchecked");
        job.ping("");
        assertThat(hook.events()).containsExactly("monitor.unchecked", "monitor.checked");
    }

    @Test
    void twoPingsASecondApartAndARestartHideNoDeadJob() {
        PingedJob job = new PingedJob(fixture, "period", "2m", "grace", "10s");
        job.ping("");
        fixture.seconds(1);
        job.ping("");
        fixture.restart(Duration.ofSeconds(9));

        job.expectChangeIn(121, "up", "down");
        assertThat(job.message()).contains("Vitrina was off");
        assertThat(hook.events()).containsExactly("monitor.down");
    }

    @Test
    void twoRestartsDoNotAnnounceAHealthyDailyJob() {
        PingedJob job = new PingedJob(fixture, "period", "1d");
        job.ping("");
        fixture.restart(Duration.ofSeconds(30));
        job.waitFor(Duration.ofMinutes(1));
        fixture.restart(Duration.ofSeconds(30));
        for (int minute = 0; minute < 17; minute++) {
            job.waitFor(Duration.ofMinutes(1));
        }

        assertThat(job.state()).isEqualTo("up");
        assertThat(hook.events()).isEmpty();
    }

    @Test
    void aStepBackWhileVitrinaIsStoppedDoesNotLengthenTheWait() {
        PingedJob job = new PingedJob(fixture, "period", "1m", "grace", "10s");
        job.ping("");
        fixture.stop();
        fixture.time.step(Duration.ofHours(-5));
        fixture.restart(Duration.ZERO);

        job.expectChangeIn(70, "up", "down");
    }

    @Test
    void aStepBackWhileTheDatabaseCannotBeWrittenIsNotForgotten() {
        PingedJob job = new PingedJob(fixture, "period", "2m", "grace", "10s");
        job.ping("");
        job.waitFor(Duration.ofSeconds(60));
        Runnable mend = Sql.refuseUpdates(fixture, "latest_checks");
        fixture.time.step(Duration.ofSeconds(-40));
        fixture.seconds(3);
        mend.run();

        job.expectChangeIn(67, "up", "down");
    }

    @Test
    void aStepBackWhileItIsDeletedDoesNotLengthenTheWait() {
        PingedJob job = new PingedJob(fixture, "period", "1m", "grace", "10s");
        job.ping("");
        fixture.client.api("DELETE", job.monitor, null);
        fixture.settle();
        fixture.time.step(Duration.ofHours(-5));
        fixture.client.post(job.monitor + "/restore");
        fixture.settle();

        job.expectChangeIn(70, "up", "down");
    }

    @Test
    void aStepBackDoesNotKeepADeadScheduledJobUp() {
        ZonedDateTime due = fixture.time
                .now()
                .atZone(ZoneOffset.UTC)
                .plusMinutes(3)
                .withSecond(0)
                .withNano(0);
        PingedJob job =
                new PingedJob(fixture, "schedule", due.getMinute() + " " + due.getHour() + " * * *", "grace", "10s");
        job.ping("");
        int secondsLeft = (int) Duration.between(fixture.time.now(), due).toSeconds() + 10;
        fixture.time.step(Duration.ofMinutes(-2));
        fixture.settle();

        job.expectChangeIn(secondsLeft, "up", "unknown");
        job.expectChangeIn(118, "unknown", "down");
    }

    @Test
    void aStepForwardDoesNotTakeAHealthyJobDown() {
        PingedJob job = new PingedJob(fixture, "period", "1m", "grace", "10s");
        job.ping("");
        fixture.time.step(Duration.ofHours(5));
        job.waitFor(Duration.ofSeconds(60));
        job.ping("");

        assertThat(job.state()).isEqualTo("up");
        assertThat(hook.events()).isEmpty();
    }

    @Test
    void aPauseWithinTheGraceDoesNotHideAMiss() {
        PingedJob job = new PingedJob(fixture, "period", "1m", "grace", "30s");
        job.ping("");
        job.waitFor(Duration.ofSeconds(70));
        job.edit("paused", true);
        job.edit("paused", false);

        job.expectChangeIn(20, "up", "down");
    }

    @Test
    void aShortPauseAcrossTheDeadlineDoesNotHideAMiss() {
        PingedJob job = new PingedJob(fixture, "period", "2m", "grace", "30s");
        job.ping("");
        job.waitFor(Duration.ofSeconds(140));
        job.edit("paused", true);
        job.waitFor(Duration.ofSeconds(15));
        job.edit("paused", false);

        job.expectChangeIn(10, "pending", "down");
    }

    @Test
    void aFailureThatArrivesDuringAPauseIsAnnouncedAtTheResumption() {
        PingedJob job = new PingedJob(fixture, "period", "1d");
        job.edit("paused", true);
        job.ping("/3");
        assertThat(hook.events()).isEmpty();
        job.edit("paused", false);
        fixture.seconds(1);

        assertThat(job.message()).contains("exit status 3");
        assertThat(hook.events()).containsExactly("monitor.down");
    }

    @Test
    void aMissOutlivesDeletingAndRestoring() {
        PingedJob job = new PingedJob(fixture, "period", "20s", "grace", "5s");
        job.ping("");
        job.expectChangeIn(25, "up", "down");
        fixture.client.api("DELETE", job.monitor, null);
        fixture.client.post(job.monitor + "/restore");
        fixture.settle();

        assertThat(hook.events()).containsExactly("monitor.down", "monitor.closed", "monitor.down");
    }

    @Test
    void aJobThatIsRestoredAfterItsDeadlineIsPendingAndNotUp() {
        PingedJob job = new PingedJob(fixture, "period", "1m", "grace", "10s");
        job.ping("");
        fixture.client.api("DELETE", job.monitor, null);
        job.waitFor(Duration.ofMinutes(3));
        fixture.client.post(job.monitor + "/restore");
        fixture.settle();

        assertThat(job.state()).isEqualTo("pending");
        job.expectChangeIn(70, "pending", "down");
    }

    @Test
    void aProbeThatHasLostItsNetworkStillJudgesHeartbeats() {
        PingedJob job = new PingedJob(fixture, "period", "1m", "grace", "10s");
        job.ping("");
        Sql.run(fixture, "UPDATE instance SET probe_offline = TRUE");
        fixture.restart(Duration.ZERO);
        assertThat(fixture.scheduler().offline()).isTrue();

        job.expectChangeIn(70, "up", "down");
    }
}
