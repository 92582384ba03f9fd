package com.vitrinaengine.verify;

import com.vitrinaengine.core.Time;
import com.vitrinaengine.identity.Identity;
import com.vitrinaengine.identity.KeyRing;
import com.vitrinaengine.net.Egress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Caches the {@link Doctor}'s findings for the pages, and refreshes them in the background when they are requested and
 * stale.
 */
public final class Verifiability {
    private static final Duration MAX_AGE_WHEN_PASSING = Duration.ofHours(6);
    private static final Duration MAX_AGE_WHEN_FAILING = Duration.ofMinutes(1);
    private static final Duration MAX_AGE_ON_REQUEST = Duration.ofSeconds(5);

    private final Identity identity;
    private final KeyRing keys;
    private final Egress egress;
    private final Time time;
    private CompletableFuture<List<Doctor.Line>> latest = CompletableFuture.completedFuture(List.of());
    private List<Doctor.Line> known = List.of();
    private long startedAt;

    public Verifiability(Identity identity, KeyRing keys, Egress egress, Time time) {
        this.identity = identity;
        this.keys = keys;
        this.egress = egress;
        this.time = time;
    }

    /** The failures among the cached findings. It never waits for the network. */
    public synchronized List<Doctor.Line> failures() {
        if (!identity.chosen() || !identity.publicUrl().secure()) {
            return failing(examine());
        }
        var unused = refresh(failing(latest.getNow(known)).isEmpty() ? MAX_AGE_WHEN_PASSING : MAX_AGE_WHEN_FAILING);
        return failing(known);
    }

    /** Findings that are at most a few seconds old. It waits for the network if it must. */
    public List<Doctor.Line> findings() {
        return refresh(MAX_AGE_ON_REQUEST).join();
    }

    private synchronized CompletableFuture<List<Doctor.Line>> refresh(Duration olderThan) {
        if (latest.isDone()) {
            known = latest.join();
            if (known.isEmpty() || time.steadyMillis() - startedAt >= olderThan.toMillis()) {
                startedAt = time.steadyMillis();
                latest = CompletableFuture.supplyAsync(this::examine).exceptionally(failed -> List.of());
            }
        }
        return latest;
    }

    private List<Doctor.Line> examine() {
        Doctor doctor = new Doctor(identity, keys, egress, time);
        doctor.examine(null);
        return doctor.lines();
    }

    private static List<Doctor.Line> failing(List<Doctor.Line> lines) {
        return lines.stream().filter(line -> line.mark() == Doctor.Mark.FAIL).toList();
    }
}
