package com.vitrinaengine.importer;

import com.vitrinaengine.core.Text;
import java.util.List;
import java.util.stream.Stream;

/**
 * What became of one thing in a file.
 *
 * @param kind such as "monitor" or "channel"
 * @param reasons whole sentences, none of which holds a secret
 */
public record Note(String kind, String name, Fate fate, List<String> reasons) {
    public enum Fate {
        REFUSED,
        CHANGED,
        KEPT,
        /** It was there already. */
        SKIPPED
    }

    /** People name monitors after their URLs, passwords and all. */
    public Note {
        name = Text.clean(name.replaceFirst("(?s)//.*@", "//…@").replaceFirst("(?s)\\?\\S+=.*", "?…"), 200);
    }

    Note and(Note later) {
        return new Note(
                kind,
                name,
                later.fate,
                Stream.concat(reasons.stream(), later.reasons.stream()).toList());
    }

    @Override
    public String toString() {
        return Text.code(fate) + " " + kind + " \"" + name + "\""
                + (reasons.isEmpty() ? "" : ": " + String.join(" ", reasons));
    }
}
