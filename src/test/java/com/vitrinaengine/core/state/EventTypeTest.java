package com.vitrinaengine.core.state;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.core.check.Warning;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class EventTypeTest {
    @ParameterizedTest
    @EnumSource
    void aStoredCodeIsReadBack(EventType type) {
        assertThat(EventType.of(type.code())).isEqualTo(type);
    }

    @ParameterizedTest
    @CsvSource({
        "MONITOR_DOWN, false, false",
        "MONITOR_REDIRECTED, false, true",
        "MONITOR_UP, true, true",
        "MONITOR_CLOSED, true, true"
    })
    void aPageIsResolvedByARecoveryAndByARedirect(EventType type, boolean recovery, boolean resolvesPage) {
        assertThat(type.isRecovery()).isEqualTo(recovery);
        assertThat(type.resolvesPage()).isEqualTo(resolvesPage);
    }

    @ParameterizedTest
    @CsvSource({
        "MONITOR_REMINDER, MONITOR_DOWN",
        "MONITOR_UNSTABLE, MONITOR_DOWN",
        "MONITOR_STABLE, MONITOR_UP",
        "MONITOR_SLOW, MONITOR_SLOW"
    })
    void followUpsAreRoutedLikeTheirOutage(EventType type, EventType routedAs) {
        assertThat(type.routedAs()).isEqualTo(routedAs);
    }

    @Test
    void aTopicsRecoveryEndsThatTopic() {
        assertThat(EventType.Topic.OUTAGE.recovery()).hasValue(EventType.MONITOR_UP);
        for (EventType.Topic topic : EventType.Topic.values()) {
            if (topic.warning() == null) {
                topic.recovery().ifPresent(type -> assertThat(type.topic()).isEqualTo(topic));
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void eachCodeOfWarningIsATopicOfItsOwn(Warning.Code code) {
        EventType.Topic topic = EventType.Topic.of(code);

        assertThat(topic.warning()).isEqualTo(code);
        assertThat(topic.recovery()).hasValue(EventType.MONITOR_WARNING_CLEARED);
    }
}
