package com.vitrinaengine.heartbeats;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScheduleInWordsTest {
    @ParameterizedTest
    @ValueSource(strings = {"every day", "every 5 minutes", "tous les jours", "at 3 am"})
    void isRefusedAsAScheduleAndNotAsATimeZone(String typed) {
        assertThatThrownBy(() -> Cron.normalise(typed)).hasMessageContaining("is not a schedule");
    }
}
