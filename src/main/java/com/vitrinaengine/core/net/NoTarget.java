package com.vitrinaengine.core.net;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The target of a kind of check that has no host, such as a heartbeat. It is stored as the scheme and a colon. */
public record NoTarget(String scheme) implements Target {
    /** A stored URL as the API and messages give it. */
    public static @Nullable String urlOrNull(String stored) {
        return stored.indexOf(':') == stored.length() - 1 ? null : stored;
    }

    @Override
    public @Nullable String url() {
        return null;
    }

    @Override
    public List<HostTarget> hosts() {
        return List.of();
    }

    @Override
    public String label() {
        return scheme;
    }

    @Override
    public String toString() {
        return scheme + ":";
    }
}
