package com.vitrinaengine.check.http;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * The memory for bodies that wait for their rules, in characters. When it is full, the workspace that holds the most loses
 * its largest body, so that no workspace can crowd out one that holds less.
 */
final class BodyRoom {
    private final Map<Long, Holding> holdings = new HashMap<>();
    private long free;

    private static final class Holding {
        final Set<Claim> claims = new HashSet<>();
        long chars;
    }

    BodyRoom(long chars) {
        free = chars;
    }

    synchronized long heldBy(long workspace) {
        Holding holding = holdings.get(workspace);
        return holding == null ? 0 : holding.chars;
    }

    /** @param evicted lets go of the body; it may be called on any thread */
    Claim claim(long workspace, Runnable evicted) {
        return new Claim(workspace, evicted);
    }

    /** The room that one body takes. */
    final class Claim implements AutoCloseable {
        private final long workspace;
        private final Runnable evicted;
        private long chars;
        private boolean closed;

        private Claim(long workspace, Runnable evicted) {
            this.workspace = workspace;
            this.evicted = evicted;
        }

        /** Returns false if this body has been evicted, now or earlier. */
        boolean grow(int more) {
            synchronized (BodyRoom.this) {
                if (!closed) {
                    Holding holding = holdings.computeIfAbsent(workspace, any -> new Holding());
                    holding.claims.add(this);
                    holding.chars += more;
                    chars += more;
                    free -= more;
                }
                while (free < 0) {
                    Holding most = Collections.max(holdings.values(), Comparator.comparingLong(it -> it.chars));
                    Claim largest = Collections.max(most.claims, Comparator.comparingLong(it -> it.chars));
                    largest.close();
                    largest.evicted.run();
                }
                return !closed;
            }
        }

        @Override
        public void close() {
            synchronized (BodyRoom.this) {
                closed = true;
                Holding holding = holdings.get(workspace);
                if (holding != null && holding.claims.remove(this)) {
                    holding.chars -= chars;
                    free += chars;
                    if (holding.claims.isEmpty()) {
                        holdings.remove(workspace);
                    }
                }
            }
        }
    }
}
