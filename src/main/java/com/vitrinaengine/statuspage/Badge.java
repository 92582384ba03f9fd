package com.vitrinaengine.statuspage;

import static com.vitrinaengine.text.Words.t;

import com.google.common.xml.XmlEscapers;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.check.SiteCertificate;
import com.vitrinaengine.core.state.Uptime;
import com.vitrinaengine.text.Units;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A small SVG with a label and a value. */
public record Badge(String label, String value, String colour) {
    public static final List<String> KINDS = List.of("state", "uptime", "latency", "certificate");
    public static final List<String> UPTIME_DAYS = List.of("1", "7", "30", "90");

    private static final String GOOD = "#11753f";
    private static final String WARNING = "#925400";
    private static final String BAD = "#c2271d";
    private static final String NEUTRAL = "#687182";

    /** @param kind one of {@link #KINDS} */
    public static Badge of(String kind, Snapshot.Service service, int days, Instant now) {
        return switch (kind) {
            case "uptime" -> uptime(service.history().last(Duration.ofDays(days)), days);
            case "latency" ->
                new Badge(
                        t("Latency"),
                        Units.millis(service.latency()),
                        service.latency() == null ? NEUTRAL : service.level() == Level.DEGRADED ? WARNING : GOOD);
            case "certificate" -> certificate(service.notAfter(), now);
            default ->
                new Badge(
                        Text.clean(service.name(), 40),
                        service.level().word(),
                        switch (service.level()) {
                            case OPERATIONAL -> GOOD;
                            case DEGRADED, PARTIAL -> WARNING;
                            case OUTAGE -> BAD;
                            case PAUSED, NO_DATA, REDIRECTED, MAINTENANCE -> NEUTRAL;
                        });
        };
    }

    /** Widths are estimated, and textLength makes the viewer's font keep to them. */
    public String svg() {
        int left = width(label);
        int right = width(value);
        return String.format(
                Locale.ROOT,
                """
                <svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="20" role="img"><title>%4$s: %5$s</title>\
                <rect width="%1$d" height="20" rx="3" fill="%6$s"/><path d="M3 0H%2$dV20H3a3 3 0 0 1-3-3V3a3 3 0 0 1 3-3" fill="#3d4554"/>\
                <g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">\
                <text x="6" y="14" textLength="%7$d">%4$s</text><text x="%3$d" y="14" textLength="%8$d">%5$s</text></g></svg>
                """,
                left + right + 24,
                left + 12,
                left + 18,
                XmlEscapers.xmlContentEscaper().escape(label),
                XmlEscapers.xmlContentEscaper().escape(value),
                colour,
                left,
                right);
    }

    private static Badge uptime(Uptime uptime, int days) {
        Double percent = uptime.percent();
        return new Badge(
                t("Uptime") + " " + Units.length(percent == null ? Duration.ofDays(days) : uptime.observed()),
                Units.percent(uptime),
                percent == null ? NEUTRAL : percent >= 99.9 ? GOOD : percent >= 99 ? WARNING : BAD);
    }

    private static Badge certificate(@Nullable Instant notAfter, Instant now) {
        long days = notAfter == null ? 0 : SiteCertificate.daysLeft(now, notAfter);
        return new Badge(
                t("Certificate"),
                Units.expiry(notAfter, now),
                notAfter == null ? NEUTRAL : days < 0 ? BAD : days < 7 ? WARNING : GOOD);
    }

    private static int width(String text) {
        return text.codePoints()
                .map(c -> c > 0x2E7F || "mwMW%".indexOf(c) >= 0 ? 11 : " .,:;!|'iljtfrI".indexOf(c) >= 0 ? 4 : 7)
                .sum();
    }
}
