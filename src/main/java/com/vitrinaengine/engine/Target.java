package com.vitrinaengine.engine;

import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.core.schedule.Grid;
import com.vitrinaengine.probe.Job;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A URL on the schedule, and the monitors that share its requests. Guarded by the {@link Schedule}'s lock. */
final class Target {
    final WebUrl url;
    final Origin origin;
    List<Watch> watches = List.of();

    /** Null until the URL has been given its slots. */
    @Nullable
    Grid grid;

    /** Turns of the wheel before its first slot. Counted rather than dated, so that a clock step cannot stall it. */
    int turnsToWait;

    /** Whether its last slot was dropped, which puts it first in line for the next. */
    volatile boolean passedOver;

    Target(WebUrl url, Origin origin) {
        this.url = url;
        this.origin = origin;
    }

    Watch watchOf(long monitor) {
        return watches.stream()
                .filter(watch -> watch.monitor == monitor)
                .findAny()
                .orElseThrow();
    }

    Job job() {
        return Watch.job(url, watches);
    }
}
