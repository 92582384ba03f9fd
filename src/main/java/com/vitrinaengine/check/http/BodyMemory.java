package com.vitrinaengine.check.http;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * The memory for bodies that wait for their rules, in characters. When it is full, the workspace that holds the most loses
 * its largest body, so that no workspace can crowd out another that holds less.
 */
final class BodyMemory {
    private final Map<Long, Usage> byWorkspace = new HashMap<>();
    private long free;

    private static final class Usage {
        final Set<Reservation> reservations = new HashSet<>();
        long chars;
    }

    BodyMemory(long chars) {
        free = chars;
    }

    synchronized long heldBy(long workspace) {
        Usage usage = byWorkspace.get(workspace);
        return usage == null ? 0 : usage.chars;
    }

    /** @param evicted lets go of the body; it may be called on any thread */
    Reservation reserve(long workspace, Runnable evicted) {
        return new Reservation(workspace, evicted);
    }

    /** The memory that one body takes. */
    final class Reservation implements AutoCloseable {
        private final long workspace;
        private final Runnable evicted;
        private long chars;
        private boolean closed;

        private Reservation(long workspace, Runnable evicted) {
            this.workspace = workspace;
            this.evicted = evicted;
        }

        /** Returns false if this body has been evicted, now or earlier. */
        boolean grow(int more) {
            synchronized (BodyMemory.this) {
                if (!closed) {
                    Usage usage = byWorkspace.computeIfAbsent(workspace, any -> new Usage());
                    usage.reservations.add(this);
                    usage.chars += more;
                    chars += more;
                    free -= more;
                }
                while (free < 0) {
                    Usage most = Collections.max(byWorkspace.values(), Comparator.comparingLong(it -> it.chars));
                    Reservation largest = Collections.max(most.reservations, Comparator.comparingLong(it -> it.chars));
                    largest.close();
                    largest.evicted.run();
                }
                return !closed;
            }
        }

        @Override
        public void close() {
            synchronized (BodyMemory.this) {
                closed = true;
                Usage usage = byWorkspace.get(workspace);
                if (usage != null && usage.reservations.remove(this)) {
                    usage.chars -= chars;
                    free += chars;
                    if (usage.reservations.isEmpty()) {
                        byWorkspace.remove(workspace);
                    }
                }
            }
        }
    }
}
