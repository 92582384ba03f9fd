package com.vitrinaengine.heartbeats;

import static com.google.common.base.Verify.verify;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.vitrinaengine.core.InvalidInput;
import java.time.Instant;
import java.time.ZoneId;

/** Reads a schedule, and requires each next run to be later than the one before, across a change of the clocks. */
public final class CronFuzzer {

    private CronFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) throws Exception {

        String normal;
        try {
            normal = Cron.normalise(new String(input, UTF_8));
        } catch (InvalidInput refused) {
            return;
        }
        verify(Cron.normalise(normal).equals(normal), "%s is not stable", normal);
        Instant at = Instant.parse("2026-03-29T00:58:30Z");
        for (int run = 0; run < 4; run++) {
            Instant next = Cron.parse(normal).next(at, ZoneId.of("Europe/Paris"));
            verify(next.isAfter(at), "%s does not advance from %s", normal, at);
            at = next;
        }
    }
}
