package com.vitrinaengine.alerting;

import com.vitrinaengine.core.state.EventType;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Something that channels are to be told.
 *
 * @param routedAs the monitor whose own list of channels applies, or null for all of the workspace's
 * @param details the members of the webhook's body that follow id, type and at
 */
public record Event(
        long workspace,
        EventType type,
        Instant at,
        @Nullable Long routedAs,
        Map<String, @Nullable Object> details) {}
