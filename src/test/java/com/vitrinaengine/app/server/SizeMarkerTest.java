package com.vitrinaengine.app.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SizeMarkerTest {
    @Test
    void theMarkerOutlastsAStartAndASmallDecline(@TempDir Path data) {
        Stream<Boolean> marked = Stream.of(4999, 5000, 0, 2500, 2499).map(urls -> {
            new SizeMarker(data, () -> urls).follow();
            return Files.exists(data.resolve("large"));
        });

        assertThat(marked).containsExactly(false, true, true, true, false);
    }
}
