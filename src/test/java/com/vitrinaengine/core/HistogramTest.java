package com.vitrinaengine.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class HistogramTest {
    private final Histogram histogram = new Histogram();

    @Test
    void aDurationOnABoundCountsInThatBucket() {
        histogram.add(5_000_000);
        histogram.add(5_000_001);
        assertThat(histogram.cumulative()).containsExactly(0, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2);
    }

    @Test
    void aDurationPastTheLastBoundCountsOnlyInTheTotal() {
        histogram.add(Duration.ofSeconds(31).toNanos());
        assertThat(histogram.cumulative()).containsExactly(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1);
    }

    @Test
    void theSumIsInSeconds() {
        histogram.add(500_000_000);
        histogram.add(2_000_000_000);
        assertThat(histogram.seconds()).isEqualTo(2.5);
    }
}
