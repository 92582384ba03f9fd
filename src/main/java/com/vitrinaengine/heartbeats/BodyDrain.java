package com.vitrinaengine.heartbeats;

import com.vitrinaengine.core.Time;
import java.util.function.Consumer;
import org.eclipse.jetty.io.Content;

/**
 * Reads a ping's body and keeps none of it, since a client that is cut off while it sends its log never sees the answer. It
 * holds no thread while it waits.
 */
final class BodyDrain {
    static final long MAX_BYTES = 100L << 20;

    /** A body may take this long, and a millisecond more for every {@link #SLOWEST_BYTES_PER_MILLI} that have arrived. */
    private static final long DEADLINE_MILLIS = 20_000;

    private static final long SLOWEST_BYTES_PER_MILLI = 10;

    private final Content.Source body;
    private final Time time;
    private final Consumer<End> then;
    private final long startedAt;
    private long bytes;

    enum End {
        WHOLE,
        /** The rest is unread, so the connection cannot be used again. */
        TOO_LONG,
        /** The client hung up, or was too slow. */
        UNFINISHED
    }

    BodyDrain(Content.Source body, Time time, Consumer<End> then) {
        this.body = body;
        this.time = time;
        this.then = then;
        startedAt = time.steadyMillis();
    }

    /** Returns as soon as there is nothing to read, and is called again when there is. */
    void read() {
        for (Content.Chunk chunk = body.read(); chunk != null; chunk = body.read()) {
            boolean failed = Content.Chunk.isFailure(chunk);
            boolean last = chunk.isLast();
            bytes += chunk.remaining();
            chunk.release();
            if (failed || (!last && isOverdue())) {
                then.accept(End.UNFINISHED);
                return;
            }
            if (last || bytes > MAX_BYTES) {
                then.accept(last ? End.WHOLE : End.TOO_LONG);
                return;
            }
        }
        body.demand(this::read);
    }

    private boolean isOverdue() {
        return time.steadyMillis() - startedAt > DEADLINE_MILLIS + bytes / SLOWEST_BYTES_PER_MILLI;
    }
}
