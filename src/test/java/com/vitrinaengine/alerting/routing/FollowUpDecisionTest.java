package com.vitrinaengine.alerting.routing;

import static com.vitrinaengine.alerting.routing.Timeline.routing;
import static com.vitrinaengine.alerting.routing.Timeline.tagged;
import static com.vitrinaengine.alerting.routing.Timeline.taking;
import static com.vitrinaengine.core.state.EventType.MONITOR_BLOCKED;
import static com.vitrinaengine.core.state.EventType.MONITOR_DOWN;
import static com.vitrinaengine.core.state.EventType.MONITOR_ESCALATED;
import static com.vitrinaengine.core.state.EventType.MONITOR_UP;
import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.alerting.catalog.Routing;
import com.vitrinaengine.alerting.channels.ChannelType.DeliveryMode;
import org.junit.jupiter.api.Test;

/** When a channel is reminded of an outage, escalated to, or given a first alert that had to wait. */
class FollowUpDecisionTest {
    private final Timeline shop = new Timeline();

    @Test
    void remindersRepeatUntilTheOutageIsAcknowledged() {
        shop.chat("chat", routing(10, null));
        assertThat(shop.announce(0, MONITOR_DOWN)).containsExactly("chat: monitor.down");
        assertThat(shop.followUp(9)).containsExactly("chat: NOTHING_DUE");
        assertThat(shop.followUp(10)).containsExactly("chat: monitor.reminder");
        assertThat(shop.followUp(19)).containsExactly("chat: NOTHING_DUE");
        assertThat(shop.followUp(20)).containsExactly("chat: monitor.reminder");
        assertThat(shop.followUp(30, RoutingReason.ACKNOWLEDGED)).containsExactly("chat: ACKNOWLEDGED");
        assertThat(shop.followUp(99)).containsExactly("chat: NOTHING_DUE");
        assertThat(shop.announce(100, MONITOR_UP)).containsExactly("chat: monitor.up");
    }

    @Test
    void onlyAnOutageIsRemindedOf() {
        shop.chat("chat", routing(10, null));
        assertThat(shop.announce(0, MONITOR_DOWN)).containsExactly("chat: monitor.down");
        assertThat(shop.announce(1, MONITOR_BLOCKED)).containsExactly("chat: monitor.blocked");
        assertThat(shop.followUp(99)).containsExactly("chat: NOTHING_DUE");
    }

    @Test
    void remindersStopWhenTheChannelNoLongerAsksForThem() {
        shop.chat("chat", routing(10, null));
        assertThat(shop.announce(0, MONITOR_DOWN)).containsExactly("chat: monitor.down");
        shop.chat("chat", Routing.ALL);
        assertThat(shop.followUp(10)).containsExactly("chat: NOT_ROUTED");
        assertThat(shop.announce(11, MONITOR_UP)).containsExactly("chat: monitor.up");
    }

    @Test
    void aReminderThatMustWaitIsTriedAgainEachMinute() {
        shop.chat("chat", routing(10, null));
        assertThat(shop.announce(0, MONITOR_DOWN)).containsExactly("chat: monitor.down");
        assertThat(shop.followUp(10, RoutingReason.IN_MAINTENANCE)).containsExactly("chat: IN_MAINTENANCE");
        assertThat(shop.followUp(10)).containsExactly("chat: NOTHING_DUE");
        assertThat(shop.followUp(11, RoutingReason.AWAITS_CHECK)).containsExactly("chat: AWAITS_CHECK");
        assertThat(shop.followUp(12, RoutingReason.NOT_DOWN)).containsExactly("chat: NOT_DOWN");
        assertThat(shop.followUp(13, RoutingReason.UNSTABLE)).containsExactly("chat: UNSTABLE");
        assertThat(shop.step(14, new Trigger.FollowUpFailed())).containsExactly("chat: FOLLOW_UP_FAILED");
        assertThat(shop.followUp(14)).containsExactly("chat: NOTHING_DUE");
        assertThat(shop.followUp(15)).containsExactly("chat: monitor.reminder");
    }

    @Test
    void anUnacknowledgedOutageIsEscalatedAndThenRemindedOf() {
        shop.chat("boss", routing(30, 10));
        assertThat(shop.announce(0, MONITOR_DOWN)).containsExactly("boss: AWAITS_ESCALATION");
        assertThat(shop.followUp(9)).containsExactly("boss: NOTHING_DUE");
        assertThat(shop.followUp(10)).containsExactly("boss: monitor.escalated");
        assertThat(shop.actions())
                .extracting(Action::send)
                .containsExactly(new Action.Send(MONITOR_ESCALATED, "evt_0"));
        assertThat(shop.followUp(39)).containsExactly("boss: NOTHING_DUE");
        assertThat(shop.followUp(40)).containsExactly("boss: monitor.reminder");
        assertThat(shop.announce(41, MONITOR_UP)).containsExactly("boss: monitor.up");
    }

    @Test
    void anOutageThatEndsFirstIsNeverEscalated() {
        shop.chat("boss", routing(null, 10));
        assertThat(shop.announce(0, MONITOR_DOWN)).containsExactly("boss: AWAITS_ESCALATION");
        assertThat(shop.announce(5, MONITOR_UP)).containsExactly("boss: NEVER_ALERTED");
        assertThat(shop.followUp(10)).containsExactly("boss: NOTHING_DUE");
    }

    @Test
    void anAcknowledgementCancelsTheEscalation() {
        shop.chat("boss", routing(null, 10));
        assertThat(shop.announce(0, MONITOR_DOWN)).containsExactly("boss: AWAITS_ESCALATION");
        assertThat(shop.followUp(10, RoutingReason.ACKNOWLEDGED)).containsExactly("boss: ACKNOWLEDGED");
        assertThat(shop.followUp(11)).containsExactly("boss: NOTHING_DUE");
        assertThat(shop.announce(12, MONITOR_UP)).containsExactly("boss: NEVER_ALERTED");
    }

    @Test
    void aPausedMonitorIsNotEscalated() {
        shop.chat("boss", routing(null, 10));
        assertThat(shop.announce(0, MONITOR_DOWN)).containsExactly("boss: AWAITS_ESCALATION");
        assertThat(shop.followUp(10, RoutingReason.NOT_CHECKED)).containsExactly("boss: NOT_CHECKED");
        assertThat(shop.followUp(11)).containsExactly("boss: NOTHING_DUE");
    }

    @Test
    void flappingDoesNotDelayAnEscalation() {
        shop.chat("boss", routing(null, 10));
        assertThat(shop.announce(0, MONITOR_DOWN)).containsExactly("boss: AWAITS_ESCALATION");
        assertThat(shop.followUp(10, RoutingReason.UNSTABLE)).containsExactly("boss: monitor.escalated");
    }

    @Test
    void aChannelThatWasEscalatedToHearsOfTheNextEventAtOnce() {
        shop.chat("boss", routing(null, 10));
        assertThat(shop.announce(0, MONITOR_DOWN)).containsExactly("boss: AWAITS_ESCALATION");
        assertThat(shop.followUp(10)).containsExactly("boss: monitor.escalated");
        assertThat(shop.announce(11, MONITOR_DOWN)).containsExactly("boss: monitor.down");
    }

    @Test
    void aChildIsEscalatedOnlyIfItOutlastsItsParentsOutage() {
        shop.chat("boss", routing(null, 10));
        Timeline parent = shop.parent("boss");
        parent.announce(0, MONITOR_DOWN);
        assertThat(shop.announce(1, MONITOR_DOWN)).containsExactly("boss: AWAITS_ESCALATION");
        assertThat(shop.followUp(11)).containsExactly("boss: PARENT_DOWN");
        parent.announce(11, MONITOR_UP);
        assertThat(shop.followUp(12)).containsExactly("boss: monitor.escalated");
    }

    @Test
    void aHeldAlertIsSentWhenTheChildFailsAgainAfterItsParentsRecovery() {
        shop.chat("chat", Routing.ALL);
        Timeline parent = shop.parent("chat");
        parent.announce(0, MONITOR_DOWN);
        assertThat(shop.announce(1, MONITOR_DOWN)).containsExactly("chat: PARENT_DOWN");
        assertThat(shop.step(2, new Trigger.FailedAgain())).containsExactly("chat: SCHEDULED");
        assertThat(shop.followUp(2)).containsExactly("chat: PARENT_DOWN");
        parent.announce(3, MONITOR_UP);
        assertThat(shop.followUp(9)).containsExactly("chat: NOTHING_DUE");
        assertThat(shop.step(10, new Trigger.FailedAgain())).containsExactly("chat: SCHEDULED");
        assertThat(shop.followUp(10)).containsExactly("chat: monitor.down");
        assertThat(shop.announce(11, MONITOR_UP)).containsExactly("chat: monitor.up");
    }

    @Test
    void anotherFailedCheckChangesNothingForAChannelThatHoldsNoAlert() {
        shop.chat("chat", Routing.ALL);
        shop.chat("boss", routing(null, 10));
        shop.chat("client", tagged("other"));
        assertThat(shop.announce(0, MONITOR_DOWN))
                .containsExactly("chat: monitor.down", "boss: AWAITS_ESCALATION", "client: NOT_ROUTED");
        assertThat(shop.step(1, new Trigger.FailedAgain()))
                .containsExactly("chat: NOTHING_DUE", "boss: NOTHING_DUE", "client: NOTHING_DUE");
    }

    @Test
    void aNewChannelHearsOfAnOpenOutageEvenIfItIsAcknowledged() {
        shop.chat("chat", Routing.ALL);
        assertThat(shop.routingChanged(30, 0)).containsExactly("chat: SCHEDULED");
        assertThat(shop.followUp(30, RoutingReason.ACKNOWLEDGED)).containsExactly("chat: monitor.down");
        assertThat(shop.actions()).extracting(Action::send).containsExactly(new Action.Send(MONITOR_DOWN, "evt_late"));
    }

    @Test
    void aNewWebhookOrAChannelOfOtherMonitorsIsOwedNothing() {
        shop.channel("hook", DeliveryMode.WEBHOOK, Routing.ALL);
        shop.chat("client", tagged("other"));
        shop.chat("speed", taking("monitor.slow"));
        assertThat(shop.routingChanged(30, 0))
                .containsExactly("hook: NOT_ROUTED", "client: NOT_ROUTED", "speed: NOT_ROUTED");
    }

    @Test
    void aChangedEscalationCountsFromTheStartOfTheOutage() {
        shop.chat("boss", routing(null, 60));
        assertThat(shop.announce(0, MONITOR_DOWN)).containsExactly("boss: AWAITS_ESCALATION");
        shop.chat("boss", routing(null, 10));
        assertThat(shop.routingChanged(5, 0)).containsExactly("boss: SCHEDULED");
        assertThat(shop.followUp(9)).containsExactly("boss: NOTHING_DUE");
        assertThat(shop.followUp(10)).containsExactly("boss: monitor.escalated");
        assertThat(shop.actions())
                .extracting(Action::send)
                .containsExactly(new Action.Send(MONITOR_ESCALATED, "evt_0"));
    }

    @Test
    void anOutageThatSeemsToBeginInTheFutureIsCaughtUpAtOnce() {
        shop.chat("chat", Routing.ALL);
        assertThat(shop.routingChanged(0, 60)).containsExactly("chat: SCHEDULED");
        assertThat(shop.followUp(0)).containsExactly("chat: monitor.down");
    }

    @Test
    void remindersThatAreTurnedOnCountFromTheStartOfTheOutage() {
        shop.chat("chat", Routing.ALL);
        assertThat(shop.announce(0, MONITOR_DOWN)).containsExactly("chat: monitor.down");
        assertThat(shop.routingChanged(4, 0)).containsExactly("chat: NOTHING_DUE");
        shop.chat("chat", routing(10, null));
        assertThat(shop.routingChanged(5, 0)).containsExactly("chat: SCHEDULED");
        assertThat(shop.followUp(9)).containsExactly("chat: NOTHING_DUE");
        assertThat(shop.followUp(10)).containsExactly("chat: monitor.reminder");
    }

    @Test
    void anEditBringsAReminderForwardOnlyIfItsIntervalIsShorter() {
        shop.chat("chat", routing(60, null));
        assertThat(shop.announce(0, MONITOR_DOWN)).containsExactly("chat: monitor.down");
        assertThat(shop.routingChanged(5, 0)).containsExactly("chat: NOTHING_DUE");
        shop.chat("chat", routing(10, null));
        assertThat(shop.routingChanged(15, 0)).containsExactly("chat: SCHEDULED");
        assertThat(shop.followUp(15)).containsExactly("chat: monitor.reminder");
    }
}
