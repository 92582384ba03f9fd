package com.vitrinaengine.heartbeats;

import java.time.Duration;
import org.junit.jupiter.api.Test;

/** Which time of the schedule a run counts for. */
class ScheduledRunsTest extends HeartbeatTimeline {
    @Test
    void theEndOfARunDoesNotCountForTheNextRun() {
        every(cron("*:*:0/20", Duration.ofSeconds(18)));
        starts("00:00:21", "");
        succeeds("00:00:33");
        expectChange("00:00:58", "up", "down");
    }

    @Test
    void aRunThatStartsShortlyBeforeItsTimeCountsForThatTime() {
        every(cron("*:*:0/20", Duration.ofSeconds(18)));
        starts("00:00:19", "");
        succeeds("00:00:22");
        expectChange("00:00:58", "up", "down");
    }

    @Test
    void aRunThatFellDueWhileAnotherWasGoingIsNotAwaited() {
        every(cron("*:*:0/20", Duration.ofSeconds(18)));
        starts("00:00:25", "");
        succeeds("00:00:41");
        expectChange("00:01:18", "up", "down");
    }

    @Test
    void aSlowRunDoesNotBringBackATimeThatAnotherRunHasCountedFor() {
        every(cron("*:*:0/20", Duration.ofSeconds(18)));
        starts("00:00:21", "a");
        starts("00:00:35", "b");
        pings("00:00:36", "/0?rid=b");
        pings("00:00:37", "/0?rid=a");
        expectChange("00:01:18", "up", "down");
    }
}
