package com.vitrinaengine.app.server;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the file {@code large} in the data directory, which tells the launcher to enable Java's optimising compiler at
 * the next start.
 */
record SizeMarker(Path data, IntSupplier urls) {
    private static final Logger LOG = LoggerFactory.getLogger(SizeMarker.class);
    private static final int LARGE = 5000;

    /**
     * The file is removed only below half the threshold, and never while the schedule is empty, as it is before it has
     * loaded.
     */
    void follow() {
        Path marker = data.resolve("large");
        int count = urls.getAsInt();
        try {
            if (count >= LARGE && !Files.exists(marker)) {
                Files.createFile(marker);
                if (java.lang.management.ManagementFactory.getRuntimeMXBean()
                        .getInputArguments()
                        .contains("-XX:TieredStopAtLevel=1")) {
                    LOG.info("With {} URLs, the server will use less CPU from its next start.", count);
                }
            } else if (count > 0 && count < LARGE / 2) {
                Files.deleteIfExists(marker);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
