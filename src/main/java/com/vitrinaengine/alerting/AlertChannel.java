package com.vitrinaengine.alerting;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A stored channel.
 *
 * @param failingSince the first of the attempts that have failed since the last that did not
 */
public record AlertChannel(
        long serial,
        String id,
        long workspace,
        ChannelSpec spec,
        boolean fromConfig,
        @Nullable Instant failingSince) {}
