package com.vitrinaengine.api;

import com.google.common.escape.Escaper;
import com.google.common.escape.Escapers;
import com.vitrinaengine.core.Histogram;
import java.io.PrintWriter;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes Prometheus's text format. */
record Exposition(PrintWriter out) {
    private static final Escaper LABEL = Escapers.builder()
            .addEscape('\\', "\\\\")
            .addEscape('"', "\\\"")
            .addEscape('\n', "\\n")
            .build();

    /** Formats labels, without the braces, from alternating names and values. */
    static String labels(String... pairs) {
        return IntStream.range(0, pairs.length / 2)
                .mapToObj(i -> pairs[2 * i] + "=\"" + LABEL.escape(pairs[2 * i + 1]) + "\"")
                .collect(Collectors.joining(","));
    }

    void family(String name, String help) {
        out.print("# HELP " + name + " " + help + "\n# TYPE " + name
                + (name.endsWith("_total") ? " counter\n" : " gauge\n"));
    }

    void sample(String name, String labels, Number value) {
        out.print(name + (labels.isEmpty() ? " " : "{" + labels + "} ") + value + "\n");
    }

    void histogram(String name, String help, Histogram histogram) {
        out.print("# HELP " + name + " " + help + "\n# TYPE " + name + " histogram\n");
        long[] counts = histogram.cumulative();
        for (int i = 0; i < counts.length; i++) {
            String bound = i < Histogram.BOUNDS.size() ? String.valueOf(Histogram.BOUNDS.get(i)) : "+Inf";
            sample(name + "_bucket", labels("le", bound), counts[i]);
        }
        sample(name + "_sum", "", histogram.seconds());
        sample(name + "_count", "", counts[counts.length - 1]);
    }

    void single(String name, String help, Number value) {
        family(name, help);
        sample(name, "", value);
    }
}
