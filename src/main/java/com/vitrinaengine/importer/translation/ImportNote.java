package com.vitrinaengine.importer.translation;

import com.google.common.collect.Lists;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What became of one thing in a file.
 *
 * @param kind such as "monitor" or "channel"
 * @param key its name as the file has it, or the text of a line. It may hold a secret, so only {@link #name} is shown.
 * @param line in the file; 0 if it is not known
 */
public record ImportNote(String kind, String key, int line, Disposition disposition, List<Remark> remarks) {
    /** Where a URL's user name begins: after the scheme, or with a word that has a colon within it. */
    private static final Pattern USER = Pattern.compile("//|(?<![^\\s,;|])(?=[^\\s:]++:(?!//)\\S)");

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

    /** The name without any credentials and query, since people name monitors after their URLs. */
    public String name() {
        int host = key.lastIndexOf('@');
        Matcher user = USER.matcher(key).region(0, Math.max(0, host));
        String redacted = user.find() ? key.substring(0, user.end()) + "…" + key.substring(host) : key;
        return Text.clean(redacted, 200).replaceFirst("\\?\\S+=.*", "?…");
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
        String name = name();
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
        return new ImportNote(kind, key, line, later.disposition, both);
    }

    @Override
    public String toString() {
        String name = name();
        return Text.code(disposition)
                + (kind.equals("line") ? "" : " " + kind)
                + (name.isEmpty() ? "" : " \"" + name + "\"")
                + (line == 0 ? "" : " on line " + line)
                + (remarks.isEmpty() ? "" : ": " + reasons());
    }
}
