package com.vitrinaengine.importer.translation;

import com.google.common.collect.Lists;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import java.util.List;
import java.util.stream.Stream;

/**
 * What became of one thing in a file.
 *
 * @param kind such as "monitor" or "channel"
 * @param line in the file; 0 if it is not known
 */
public record ImportNote(String kind, String name, int line, Disposition disposition, List<Remark> remarks) {
    public enum Disposition {
        REFUSED,
        CHANGED,
        KEPT,
        /** The workspace or the file has it already. */
        SKIPPED
    }

    /** The gravest first. */
    public enum Impact {
        LOST_ALERTS,
        LOST_CHECKS,
        OTHER
    }

    /** @param text whole sentences, which hold no secret */
    public record Remark(Impact impact, Phrase text) {}

    /** Removes any credentials and query from the name, since people name monitors after their URLs. */
    public ImportNote {
        String redacted = hasUser(name)
                ? name.substring(0, name.indexOf("//")) + "//…" + name.substring(name.lastIndexOf('@'))
                : name;
        name = Text.clean(redacted, 200).replaceFirst("\\?\\S+=.*", "?…");
    }

    /** A note with one remark. A refused monitor counts as lost checks, and a refused channel as lost alerts. */
    public static ImportNote of(String kind, String name, int line, Disposition disposition, Phrase reason) {
        Impact impact = disposition != Disposition.REFUSED
                ? Impact.OTHER
                : switch (kind) {
                    case "channel" -> Impact.LOST_ALERTS;
                    case "monitor", "line", "file" -> Impact.LOST_CHECKS;
                    default -> Impact.OTHER;
                };
        return new ImportNote(kind, name, line, disposition, List.of(new Remark(impact, reason)));
    }

    public static ImportNote changed(String kind, String name, Phrase change) {
        return of(kind, name, 0, Disposition.CHANGED, change);
    }

    public static ImportNote skipped(String kind, String name, Phrase reason) {
        return of(kind, name, 0, Disposition.SKIPPED, reason);
    }

    static boolean hasUser(String name) {
        return name.contains("//") && name.lastIndexOf('@') > name.indexOf("//");
    }

    public boolean isAdded() {
        return disposition == Disposition.KEPT || disposition == Disposition.CHANGED;
    }

    /** The thing's name, and its line if that is known. */
    public Phrase label() {
        return line == 0
                ? Phrase.of("{0}", name)
                : name.isEmpty() ? Phrase.of("line {0}", line) : Phrase.of("{0} (line {1})", name, line);
    }

    public Phrase reasons() {
        return Phrase.join(" ", Lists.transform(remarks, Remark::text));
    }

    public ImportNote and(ImportNote later) {
        List<Remark> both =
                Stream.concat(remarks.stream(), later.remarks.stream()).toList();
        return new ImportNote(kind, name, line, later.disposition, both);
    }

    @Override
    public String toString() {
        return Text.code(disposition) + " " + kind + (name.isEmpty() ? "" : " \"" + name + "\"")
                + (line == 0 ? "" : (kind.equals("line") ? " " : " on line ") + line)
                + (remarks.isEmpty() ? "" : ": " + reasons());
    }
}
