package com.vitrinaengine.net.connect;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.vitrinaengine.net.exchange.Request;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * What all network threads know of this machine's overload: the requests that were dropped, and the targets whose failures
 * were put down to it. A target's failure is excused only twice between two answers, or a real outage would stay unknown for as long as
 * the overload lasts.
 */
public final class Overload {
    private static final int MAX_EXCUSES = 2;

    private final AtomicLong dropped = new AtomicLong();
    private final Cache<List<Object>, Integer> excuses =
            Caffeine.newBuilder().executor(Runnable::run).maximumSize(500_000).build();

    public void countDrop() {
        dropped.incrementAndGet();
    }

    long dropped() {
        return dropped.get();
    }

    /** Returns whether one more failure of this request's target may be put down to overload. */
    boolean excuse(Request request) {
        return excuses.asMap().merge(key(request), 1, Integer::sum) <= MAX_EXCUSES;
    }

    void answered(Request request) {
        if (excuses.estimatedSize() > 0) {
            excuses.invalidate(key(request));
        }
    }

    private static List<Object> key(Request request) {
        return Arrays.asList(request.target(), request.address().fixed());
    }
}
