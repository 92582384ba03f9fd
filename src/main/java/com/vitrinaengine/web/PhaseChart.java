package com.vitrinaengine.web;

import com.vitrinaengine.core.check.Outcome;
import com.vitrinaengine.core.check.Result;
import java.util.ArrayList;
import java.util.List;

/** The geometry of the latency chart: a bar per result, newest on the right, stacked by phase. */
public record PhaseChart(List<Bar> bars, double topMillis) {
    public static final List<String> PHASES = List.of("DNS", "Connect", "TLS", "First byte", "Transfer");
    public static final int SLOTS = 60;
    public static final int SLOT_WIDTH = 10;
    public static final int HEIGHT = 100;

    public record Bar(int x, Result result, List<Segment> segments) {}

    public record Segment(int phase, float y, float height) {}

    /** @param results newest first */
    public static PhaseChart of(List<Result> results) {
        List<Result> shown = results.subList(0, Math.min(SLOTS, results.size()));
        int slowest = shown.stream()
                .filter(result -> result.outcome() == Outcome.UP)
                .mapToInt(result -> result.timings().total())
                .max()
                .orElse(0);
        double unit = Math.pow(10, Math.floor(Math.log10(Math.max(10, slowest))));
        double top = Math.max(1, Math.ceil(slowest / unit)) * unit;
        List<Bar> bars = new ArrayList<>();
        for (Result result : shown) {
            List<Segment> segments = new ArrayList<>();
            int[] phases = result.timings().phases();
            float y = HEIGHT;
            for (int phase = 0; phase < phases.length && result.outcome() == Outcome.UP; phase++) {
                float height = (float) (phases[phase] / top * HEIGHT);
                y -= height;
                segments.add(new Segment(phase, y, height));
            }
            bars.add(new Bar((SLOTS - 1 - bars.size()) * SLOT_WIDTH, result, segments));
        }
        return new PhaseChart(bars, top / 10);
    }
}
