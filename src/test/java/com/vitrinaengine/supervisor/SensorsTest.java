package com.vitrinaengine.supervisor;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SensorsTest {
    private static final long GB = 1_000_000_000;

    private long lost;
    private DiskSensor.Space space;
    private final Sensor overload = new OverloadSensor(() -> lost);
    private final Sensor disk = new DiskSensor(() -> Optional.of(space));

    @Test
    void oneBurstOfLostChecksLastsNoTimeAndIsForgotten() {
        assertThat(lose(5000, 1)).contains(Duration.ZERO);
        assertThat(lose(0, 60)).contains(Duration.ZERO);
        assertThat(lose(0, 20)).isEmpty();
        assertThat(lose(1, 1)).contains(Duration.ZERO);
    }

    @Test
    void checksThatAreLostEveryMinuteLastFromTheFirstToTheLatest() {
        lose(1, 1);
        lose(1, 60);
        assertThat(lose(1, 60)).contains(Duration.ofMinutes(2));
    }

    @Test
    void littleRoomIsATenthOfASmallDiskAndAGibibyteOfALargeOne() {
        assertThat(warns(GB / 5, GB)).isFalse();
        assertThat(warns(2 * GB, 500 * GB)).isFalse();
        assertThat(warns(GB / 20, GB)).isTrue();
        assertThat(warns(GB, 500 * GB)).isTrue();
    }

    @Test
    void theWarningOutlastsASmallGain() {
        assertThat(List.of(warns(GB, 50 * GB), warns(GB + GB / 5, 50 * GB), warns(2 * GB, 50 * GB)))
                .containsExactly(true, true, false);
    }

    @Test
    void steadyFillingIsWarnedOfADayAheadButOneLargeFileIsNot() {
        assertThat(LongStream.of(30, 15, 15, 15).mapToObj(free -> warns(free * GB, 100 * GB)))
                .containsOnly(false);
        assertThat(LongStream.of(14, 13).mapToObj(free -> warns(free * GB, 100 * GB)))
                .containsExactly(false, true);
    }

    private Optional<Duration> lose(int checks, int afterSeconds) {
        lost += checks;
        return overload.read(Duration.ofSeconds(afterSeconds)).map(Trouble::lasted);
    }

    /** Half an hour after the last reading. */
    private boolean warns(long free, long total) {
        space = new DiskSensor.Space(free, total);
        return disk.read(Duration.ofMinutes(30)).isPresent();
    }
}
