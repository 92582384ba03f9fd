package com.vitrinaengine.core;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.net.InetAddress;
import java.time.Duration;
import java.util.HexFormat;

/** Allows each key so many attempts in a window of time. */
public final class Throttle {
    private final int limit;
    private final long windowMillis;
    private final Time time;
    private final Cache<String, AttemptCount> windows =
            Caffeine.newBuilder().executor(Runnable::run).maximumSize(10_000).build();

    private record AttemptCount(long start, int count) {}

    /** The caller has tried too often. */
    public static final class Exceeded extends Refusal {
        private final Duration retryAfter;

        private Exceeded(Duration retryAfter) {
            this(
                    Phrase.of(
                            "Too many attempts. Try again in {0}.", Phrase.count(retryAfter.toMinutes() + 1, "minute")),
                    retryAfter);
        }

        public Exceeded(Phrase why, Duration retryAfter) {
            super(why);
            this.retryAfter = retryAfter;
        }

        public Duration retryAfter() {
            return retryAfter;
        }
    }

    public Throttle(int limit, Duration window, Time time) {
        this.limit = limit;
        this.windowMillis = window.toMillis();
        this.time = time;
    }

    /** The key for a client's address. IPv6 addresses are grouped by /64, since one subscriber holds a whole /64. */
    public static String keyOf(InetAddress client) {
        byte[] bytes = client.getAddress();
        return HexFormat.of().formatHex(bytes, 0, Math.min(8, bytes.length));
    }

    /** Counts an attempt, or throws {@link Exceeded}. */
    public synchronized void admit(String key) {
        long now = time.steadyMillis();
        AttemptCount window = windows.getIfPresent(key);
        if (window == null || now - window.start() >= windowMillis) {
            window = new AttemptCount(now, 0);
        }
        if (window.count() >= limit) {
            throw new Exceeded(Duration.ofMillis(window.start() + windowMillis - now - 1));
        }
        windows.put(key, new AttemptCount(window.start(), window.count() + 1));
    }

    public void forget(String key) {
        windows.invalidate(key);
    }
}
