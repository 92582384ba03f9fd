package com.vitrinaengine.web.monitors;

import static com.vitrinaengine.text.Words.t;

import com.vitrinaengine.monitors.MonitorWithStatus;
import com.vitrinaengine.text.Units;
import com.vitrinaengine.web.PageRequest;
import gg.jte.Content;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a monitor's page that depend on its kind, with their texts in the reader's language.
 *
 * @param top shown above the monitor's state, and not refreshed with it
 * @param figure the first of the figures under the state
 * @param timeLabels null if the kind measures no time, so that the page has no chart
 * @param defaultRange one of {@link MonitorPages#RANGES}
 * @param details shown under the monitor's state, and refreshed with it
 * @param warningAction a button that is shown beside the one that accepts an open warning
 * @param results shown in place of the table of results; null for that table
 */
public record KindPanel(
        @Nullable Content top,
        Figure figure,
        boolean showsInterval,
        String nextCheckLabel,
        @Nullable TimeLabels timeLabels,
        String defaultRange,
        @Nullable Content details,
        @Nullable Content warningAction,
        @Nullable Content results) {
    public KindPanel(
            @Nullable Content top,
            Figure figure,
            boolean showsInterval,
            String nextCheckLabel,
            @Nullable TimeLabels timeLabels,
            String defaultRange) {
        this(top, figure, showsInterval, nextCheckLabel, timeLabels, defaultRange, null, null, null);
    }

    public KindPanel withDetails(Content content, @Nullable Content besideWarning) {
        return new KindPanel(
                top, figure, showsInterval, nextCheckLabel, timeLabels, defaultRange, content, besideWarning, results);
    }

    public KindPanel withResults(Content content) {
        return new KindPanel(
                top, figure, showsInterval, nextCheckLabel, timeLabels, defaultRange, details, warningAction, content);
    }
    /** @param note in small print under the value */
    public record Figure(
            String label, String value, @Nullable String note) {}

    /** What the measured time is called above the chart, and in the table of results. */
    public record TimeLabels(String chart, String column) {}

    /** Makes the panels of one kind's monitors. */
    public interface Source {
        KindPanel panel(PageRequest request, MonitorWithStatus monitor);
    }

    static KindPanel ofActiveKind(PageRequest request, MonitorWithStatus monitor) {
        Figure latency =
                new Figure(t("Latency"), Units.millis(monitor.status().latest().latency()), null);
        return new KindPanel(null, latency, true, t("Next check"), new TimeLabels(t("Latency"), t("Total")), "3h");
    }
}
