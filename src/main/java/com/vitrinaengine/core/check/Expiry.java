package com.vitrinaengine.core.check;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** When a monitor's certificate or domain expires. Warnings, lists and reports treat both alike. */
public record Expiry(Subject subject, Instant at) {
    /** Its name is stored, and is in reports. */
    public enum Subject {
        CERTIFICATE,
        DOMAIN
    }

    /**
     * Stands for a date that was typed without a time of day: that day's last millisecond in UTC. The dates of certificates
     * and registries are whole seconds, so they are never taken for one.
     */
    public static Instant ofWholeDay(LocalDate day) {
        return day.plusDays(1).atStartOfDay(ZoneOffset.UTC).toInstant().minusMillis(1);
    }

    /** The day that the time stands for, if it came from {@link #ofWholeDay}; otherwise null. */
    public static @Nullable LocalDate wholeDayOf(Instant at) {
        LocalDate day = LocalDate.ofInstant(at, ZoneOffset.UTC);
        return at.equals(ofWholeDay(day)) ? day : null;
    }

    /** The day as it was typed; null if the expiry is a moment. */
    public @Nullable LocalDate wholeDay() {
        return wholeDayOf(at);
    }

    /** The last moment of validity. A typed day lasts until midnight in the zone. */
    public Instant endIn(ZoneId zone) {
        LocalDate day = wholeDay();
        return day == null ? at : day.plusDays(1).atStartOfDay(zone).toInstant().minusMillis(1);
    }
}
