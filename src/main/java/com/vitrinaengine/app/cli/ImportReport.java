package com.vitrinaengine.app.cli;

import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.importer.translation.ImportNote;
import com.vitrinaengine.importer.translation.ImportPlan;
import java.io.PrintWriter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** What an import kept, changed and refused, as the command prints it. */
record ImportReport(ImportPlan plan, PrintWriter out) {
    private static final int MAX_CAUSES = 25;
    private static final int MAX_NAMES = 10;

    /** Prints a line for each note. */
    void printDetails() {
        plan.notes().stream()
                .sorted(Comparator.comparing(ImportNote::disposition).reversed())
                .forEach(out::println);
    }

    /** Prints a line for each cause, the most serious first. */
    void printCauses() {
        print(ImportNote.Impact.LOST_ALERTS, "Alerts that may not arrive", MAX_NAMES);
        print(ImportNote.Impact.LOST_CHECKS, "Checks that are lost, or need your attention", MAX_NAMES);
        print(ImportNote.Impact.OTHER, "Other changes", 3);
        if (plan.notes().stream().anyMatch(note -> !note.remarks().isEmpty())) {
            out.println("For a line about each thing, add --details.");
        }
    }

    void printTotals() {
        out.printf(
                Locale.ROOT,
                "Read as %s. Monitors: %,d kept, %,d changed, %,d refused, %,d skipped.%n",
                plan.format(),
                plan.count("monitor", ImportNote.Disposition.KEPT),
                plan.count("monitor", ImportNote.Disposition.CHANGED),
                plan.count("monitor", ImportNote.Disposition.REFUSED)
                        + plan.count("line", ImportNote.Disposition.REFUSED),
                plan.count("monitor", ImportNote.Disposition.SKIPPED));
    }

    private void print(ImportNote.Impact impact, String heading, int mostNames) {
        List<ImportPlan.Cause> causes = plan.causes(impact);
        if (causes.isEmpty()) {
            return;
        }
        out.println(heading + ":");
        causes.stream().limit(MAX_CAUSES).forEach(cause -> out.println("  " + line(cause, mostNames)));
        if (causes.size() > MAX_CAUSES) {
            out.println("  … and " + Phrase.count(causes.size() - MAX_CAUSES, "rarer cause") + ".");
        }
        out.println();
    }

    private static String line(ImportPlan.Cause cause, int mostNames) {
        ImportNote first = cause.first();
        int count = cause.notes().size();
        if (count == 1) {
            return new ImportNote(
                            first.kind(), first.name(), first.line(), first.disposition(), List.of(cause.remark()))
                    .toString();
        }
        String names = cause.notes().stream()
                .limit(count > mostNames ? 3 : count)
                .map(note -> note.label().toString())
                .collect(Collectors.joining(", "));
        return Text.code(first.disposition()) + " " + Phrase.count(count, first.kind()) + " (" + names
                + (count > mostNames ? ", …" : "") + "): " + (cause.varies() ? "For example: " : "")
                + cause.remark().text();
    }
}
