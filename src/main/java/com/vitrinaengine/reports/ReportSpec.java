package com.vitrinaengine.reports;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.vitrinaengine.accounts.Preferences;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.input.Choices;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.monitors.Scope;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a report covers and is measured against.
 *
 * @param title null to be named after what it covers
 * @param target in percent
 */
public record ReportSpec(
        @Nullable String title, Scope scope, BigDecimal target, Preferences preferences, Version version) {
    public static final List<String> KEYS =
            List.of("title", "monitors", "tags", "target", "language", "time_zone", "version");
    private static final BigDecimal TARGET = new BigDecimal("99.9");

    public enum Version {
        /** With public names, and causes in plain words. */
        CLIENT,
        /** With the monitors' own names, the checks' messages, and who reclassified an outage. */
        INTERNAL
    }

    static ReportSpec read(Fields fields, @Nullable ReportSpec before, Preferences defaults) {
        ReportSpec kept = requireNonNullElse(before, standard(null, Scope.ALL, defaults));
        return new ReportSpec(
                fields.valueOrNull("title", Fields::name, kept.title),
                Scope.read(fields, kept.scope),
                fields.value("target", ReportSpec::parseTarget, kept.target, TARGET),
                kept.preferences.edit(fields, defaults),
                fields.value("version", word -> Choices.oneOf(Version.class, word), kept.version, Version.CLIENT));
    }

    /** The client's version, with the default target. */
    static ReportSpec standard(@Nullable String title, Scope scope, Preferences preferences) {
        return new ReportSpec(title, scope, TARGET, preferences, Version.CLIENT);
    }

    ReportSpec withScope(Scope other) {
        return new ReportSpec(title, other, target, preferences, version);
    }

    ZoneId zone() {
        return preferences.zone();
    }

    boolean isInternal() {
        return version == Version.INTERNAL;
    }

    /** The downtime that the target allows in that much observed time. */
    Duration budget(Duration observed) {
        return Duration.ofMillis(BigDecimal.valueOf(observed.toMillis())
                .multiply(BigDecimal.ONE.subtract(target.movePointLeft(2)))
                .longValue());
    }

    private static BigDecimal parseTarget(String typed) {
        String number = CharMatcher.whitespace()
                .or(CharMatcher.is('%'))
                .removeFrom(typed)
                .replace(',', '.');
        if (!number.matches("100(\\.0+)?|[1-9]\\d?(\\.\\d{1,3}0*)?")) {
            throw InvalidInput.of(
                    "{0} is not a target. Give a percentage from 1 to 100 with up to three decimals, like 99.9.",
                    Text.quote(typed));
        }
        return new BigDecimal(new BigDecimal(number).stripTrailingZeros().toPlainString());
    }
}
