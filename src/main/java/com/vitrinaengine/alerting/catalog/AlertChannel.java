package com.vitrinaengine.alerting.catalog;

import com.vitrinaengine.alerting.event.EventDetails;
import com.vitrinaengine.core.Phrase;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A stored channel.
 *
 * @param failingSince the time of the first failed attempt since the last that succeeded
 * @param damage set if its stored settings or routing cannot be read. It is then sent nothing until someone saves it.
 */
public record AlertChannel(
        long serial,
        String id,
        long workspace,
        ChannelSpec spec,
        boolean fromConfig,
        @Nullable Instant failingSince,
        @Nullable Phrase damage) {
    /** The details of an event about this channel. */
    public EventDetails details(@Nullable Phrase message, @Nullable String reason) {
        return new EventDetails.OfChannel(
                new EventDetails.ChannelRef(id, spec.name(), spec.type().code()), message, reason);
    }
}
