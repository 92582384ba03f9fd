package com.vitrinaengine.web;

import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.check.Outcome;
import com.vitrinaengine.core.check.SiteCertificate;
import com.vitrinaengine.core.state.Standing;
import com.vitrinaengine.core.state.State;
import com.vitrinaengine.core.state.Uptime;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Values in the words and units that pages use. */
public final class Show {
    private static final String NONE = "–";
    private static final DateTimeFormatter UTC = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss 'UTC'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private Show() {}

    public static String state(State state) {
        return switch (state) {
            case UP -> "Up";
            case DOWN -> "Down";
            case BLOCKED -> "Unreachable";
            case UNKNOWN -> "Unknown";
            case PENDING -> "Pending";
            case PAUSED -> "Paused";
        };
    }

    public static State asState(Outcome outcome) {
        return State.valueOf(outcome.name());
    }

    public static String partialOutage(Standing standing) {
        return "It fails from " + String.join(", ", standing.partialOutage()) + ", but works from elsewhere.";
    }

    public static String millis(@Nullable Double millis) {
        return millis == null ? NONE : String.format(Locale.ROOT, millis < 10 ? "%.1f ms" : "%,.0f ms", millis);
    }

    public static String percent(Uptime uptime) {
        Double percent = uptime.percent();
        return percent == null
                ? NONE
                : BigDecimal.valueOf(percent)
                                .setScale(2, RoundingMode.DOWN)
                                .stripTrailingZeros()
                                .toPlainString() + "%";
    }

    public static String observed(Uptime uptime) {
        Duration observed = uptime.up().plus(uptime.down());
        return observed.isZero()
                ? "not observed yet"
                : (uptime.down().isZero() ? "" : length(uptime.down()) + " down in ") + length(observed) + " observed";
    }

    public static String expiry(@Nullable Instant notAfter, Instant now) {
        if (notAfter == null) {
            return NONE;
        }
        long days = SiteCertificate.daysLeft(now, notAfter);
        return days < 0 ? "Expired" : days == 0 ? "Under a day" : Text.count(days, "day");
    }

    /** The two largest units. */
    public static String length(Duration duration) {
        if (duration.toDays() > 0) {
            return duration.toDays() + " d" + (duration.toHoursPart() > 0 ? " " + duration.toHoursPart() + " h" : "");
        }
        if (duration.toHours() > 0) {
            return duration.toHours() + " h"
                    + (duration.toMinutesPart() > 0 ? " " + duration.toMinutesPart() + " min" : "");
        }
        return duration.toMinutes() > 0 ? duration.toMinutes() + " min" : Math.max(0, duration.toSeconds()) + " s";
    }

    public static String between(Instant from, Instant to) {
        return length(Duration.between(from, to));
    }

    public static String utc(Instant at) {
        return UTC.format(at);
    }
}
