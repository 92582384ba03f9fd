package com.vitrinaengine.reports;

import static com.vitrinaengine.text.Words.t;

import com.vitrinaengine.text.Units;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A report's uptime by day or by month. Heights go from 0 at the bottom of the scale to 1 at 100%.
 *
 * @param bottom the percentage at which the scale begins
 */
public record UptimeChart(String title, String top, String bottom, String target, double targetHeight, List<Bar> bars) {
    /** In tenths of a percent. The scale begins at the first of these that leaves room under the lowest bar. */
    private static final List<Integer> SCALE_BOTTOMS = List.of(995, 990, 980, 950, 900, 750, 500, 0);

    /** The least height of a bar, so that a day that was down throughout still has one. */
    private static final double MIN_HEIGHT = 0.02;

    /**
     * @param label empty where there is no room for one
     * @param met null if nothing was observed
     */
    public record Bar(
            String label,
            String description,
            double height,
            @Nullable Boolean met) {}

    static UptimeChart of(Report report) {
        double target = report.reportSpec().target().doubleValue();
        List<Report.DayOrMonth> steps = report.steps();
        double lowest = steps.stream()
                .flatMap(it -> Stream.ofNullable(it.uptime().percent()))
                .reduce(target, Math::min);
        int tenths = SCALE_BOTTOMS.stream()
                .filter(it -> 100 - lowest <= (100 - it / 10.0) * 0.8)
                .findFirst()
                .orElse(0);
        double bottom = tenths / 10.0;
        boolean byMonth = steps.stream().anyMatch(Report.DayOrMonth::isMonth);
        int labelEvery = 1 + (steps.size() - 1) / (byMonth ? 12 : 31);
        return new UptimeChart(
                byMonth ? t("Uptime by month") : t("Uptime by day"),
                Units.percent(BigDecimal.valueOf(100)),
                Units.percent(BigDecimal.valueOf(tenths, 1).stripTrailingZeros()),
                t("target {0}", Units.percent(report.reportSpec().target())),
                (target - bottom) / (100 - bottom),
                IntStream.range(0, steps.size())
                        .mapToObj(i -> bar(steps.get(i), i % labelEvery == 0, bottom, target))
                        .toList());
    }

    private static Bar bar(Report.DayOrMonth step, boolean labelled, double bottom, double target) {
        YearMonth month = YearMonth.from(step.first());
        String name = step.isMonth() ? Units.month(month) : Units.day(step.first());
        String label =
                labelled ? String.valueOf(step.isMonth() ? month : step.first().getDayOfMonth()) : "";
        Double percent = step.uptime().percent();
        if (percent == null) {
            return new Bar(label, t("{0}: {1}", name, t("No data")), MIN_HEIGHT, null);
        }
        double height = Math.max(MIN_HEIGHT, (percent - bottom) / (100 - bottom));
        return new Bar(label, t("{0}: {1}", name, Units.percent(step.uptime(), 3)), height, percent >= target);
    }
}
