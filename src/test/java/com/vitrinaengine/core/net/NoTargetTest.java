package com.vitrinaengine.core.net;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class NoTargetTest {
    private final NoTarget heartbeat = new NoTarget("heartbeat");

    @Test
    void isStoredAsItsSchemeAndNamedAfterIt() {
        assertThat(heartbeat).hasToString("heartbeat:");
        assertThat(heartbeat.label()).isEqualTo("heartbeat");
    }

    @Test
    void hasNoUrlAndNoHost() {
        assertThat(heartbeat.url()).isNull();
        assertThat(heartbeat.hosts()).isEmpty();
    }

    @Test
    void onlyItsStoredFormIsShownAsNull() {
        assertThat(NoTarget.urlOrNull("heartbeat:")).isNull();
        assertThat(NoTarget.urlOrNull("https://shop.example/a:")).isEqualTo("https://shop.example/a:");
    }
}
