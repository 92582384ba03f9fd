package com.vitrinaengine.web;

import static com.vitrinaengine.web.Words.n;
import static com.vitrinaengine.web.Words.t;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.core.check.Outcome;
import com.vitrinaengine.core.check.SiteCertificate;
import com.vitrinaengine.core.robots.RobotsReading;
import com.vitrinaengine.core.state.Standing;
import com.vitrinaengine.core.state.State;
import com.vitrinaengine.core.state.Uptime;
import com.vitrinaengine.engine.Engine;
import com.vitrinaengine.monitors.Status;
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
            case UP -> t("Up");
            case DOWN -> t("Down");
            case BLOCKED -> t("Unreachable");
            case UNKNOWN -> t("Unknown");
            case PENDING -> t("Pending");
            case PAUSED -> t("Paused");
        };
    }

    /** The state, and for how long if that is known. */
    public static String standing(Status status, Instant now) {
        State state = status.state(now);
        return state == State.UNKNOWN || state == State.PENDING
                ? state(state)
                : t(
                        "{0} for {1}",
                        state(state), between(status.standing().health().since(), now));
    }

    public static State asState(Outcome outcome) {
        return State.valueOf(outcome.name());
    }

    public static String role(Role role) {
        return switch (role) {
            case VIEWER -> t("Viewer");
            case EDITOR -> t("Editor");
            case ADMIN -> t("Workspace admin");
            case INSTANCE_ADMIN -> t("Instance administrator");
        };
    }

    public static String robots(Engine.RobotsStatus robots) {
        String rules = !robots.namesUs()
                ? t("No rule names VitrinaEngine.")
                : robots.allowed()
                        ? t("Its rules for VitrinaEngine allow this URL.")
                        : t("Its rules for VitrinaEngine forbid this URL.");
        return robots.attempt() == RobotsReading.Attempt.READ
                ? rules
                : t("It could not be read, so the last rules stand.") + " " + rules;
    }

    public static String partialOutage(Standing standing) {
        return t("It fails from {0}, but works from elsewhere.", String.join(", ", standing.partialOutage()));
    }

    public static String millis(@Nullable Double millis) {
        return millis == null ? NONE : String.format(Words.locale(), millis < 10 ? "%.1f ms" : "%,.0f ms", millis);
    }

    public static String percent(Uptime uptime) {
        Double percent = uptime.percent();
        if (percent == null) {
            return NONE;
        }
        BigDecimal shown = BigDecimal.valueOf(percent).setScale(2, RoundingMode.DOWN);
        return t(
                "{0}%",
                percent == 100 || percent == 0 ? shown.toBigInteger() : String.format(Words.locale(), "%.2f", shown));
    }

    public static String observed(Uptime uptime) {
        Duration observed = uptime.up().plus(uptime.down());
        return observed.isZero()
                ? t("not observed yet")
                : uptime.down().isZero() ? t("{0} observed", length(observed)) : t("{0} down", length(uptime.down()));
    }

    public static String expiry(@Nullable Instant notAfter, Instant now) {
        if (notAfter == null) {
            return NONE;
        }
        long days = SiteCertificate.daysLeft(now, notAfter);
        return days < 0 ? t("Expired") : days == 0 ? t("Under a day") : n(days, "{0} day", "{0} days");
    }

    /** The two largest units. */
    public static String length(Duration duration) {
        if (duration.toDays() > 0) {
            return t("{0} d", duration.toDays())
                    + (duration.toHoursPart() > 0 ? " " + duration.toHoursPart() + " h" : "");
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

    /** From a code like monitor.changed. */
    public static String action(String code) {
        return requireNonNull(Words.said(Ascii.toUpperCase(code.substring(0, 1))
                + code.substring(1).replace('.', ' ').replace('_', '-')));
    }
}
