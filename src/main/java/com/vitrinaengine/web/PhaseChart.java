package com.vitrinaengine.web;

import static com.vitrinaengine.text.Words.t;
import static java.util.Objects.requireNonNullElse;

import com.vitrinaengine.core.check.Outcome;
import com.vitrinaengine.history.Series;
import com.vitrinaengine.history.Summary;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** The geometry of the latency chart: a bar per step, stacked by the phases' means, with a mark at its p95. */
public record PhaseChart(Series series, Instant from, Instant to, List<Bar> bars, float barWidth, double topMillis) {
    public static final int WIDTH = 1000;
    public static final int HEIGHT = 100;

    /** @param p95 its height on the chart; null where a step holds one check, which is its own percentile */
    public record Bar(
            float x,
            Instant at,
            Summary summary,
            List<Segment> segments,
            @Nullable Float p95) {}

    public record Segment(int phase, float y, float height) {}

    public static List<String> phases() {
        return List.of("DNS", t("Connect"), "TLS", t("First byte"), t("Transfer"));
    }

    static PhaseChart of(Series series, Instant from, Instant to) {
        long step = series.step().millis();
        long first = Math.floorDiv(from.toEpochMilli(), step);
        float pitch = (float) WIDTH / (Math.floorDiv(to.toEpochMilli(), step) - first + 1);
        double slowest = series.points().values().stream()
                .mapToDouble(summary -> Math.max(
                        requireNonNullElse(summary.percentile(95), 0.0),
                        means(summary).sum()))
                .max()
                .orElse(0);
        double unit = Math.pow(10, Math.floor(Math.log10(Math.max(1, slowest))));
        double top = Math.max(1, Math.ceil(slowest / unit)) * unit;
        List<Bar> bars = new ArrayList<>();
        series.points().forEach((at, summary) -> {
            List<Segment> segments = new ArrayList<>();
            float y = HEIGHT;
            for (double mean : means(summary).toArray()) {
                float height = (float) (mean / top * HEIGHT);
                y -= height;
                segments.add(new Segment(segments.size(), y, height));
            }
            Double p95 = summary.count(Outcome.UP) > 1 ? summary.percentile(95) : null;
            bars.add(new Bar(
                    (Math.floorDiv(at.toEpochMilli(), step) - first + 0.1f) * pitch,
                    at,
                    summary,
                    segments,
                    p95 == null ? null : (float) (HEIGHT - p95 / top * HEIGHT)));
        });
        return new PhaseChart(series, from, to, bars, 0.8f * pitch, top);
    }

    private static DoubleStream means(Summary summary) {
        return Arrays.stream(Summary.Phase.values())
                .map(summary::mean)
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue);
    }
}
