package com.vitrinaengine.importer.translation;

import com.google.errorprone.annotations.CompileTimeConstant;
import com.vitrinaengine.core.Durations;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.input.Node;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A channel, monitor or definition that is being translated: its config keys so far, and the remarks on what had to change. To
 * refuse it, throw {@link InvalidInput}.
 */
public class Draft {
    private static final int MAX_LISTED = 12;

    final Map<String, Node> keys = new LinkedHashMap<>();
    final Set<ImportNote.Remark> changes = new LinkedHashSet<>();

    /** The line in the file; 0 if it is not known. */
    int line;

    public void set(String key, Object value) {
        keys.put(key, Node.of(value instanceof Duration duration ? Durations.format(duration) : value));
    }

    /** Copies a value unchanged, if the key has one. The value may name a variable that is not set. */
    public void copy(String key, Item from, String theirKey) {
        if (from.has(theirKey)) {
            set(key, from.node(theirKey));
        }
    }

    public void note(@CompileTimeConstant String code, Object... arguments) {
        note(Phrase.of(code, arguments));
    }

    public void note(Phrase sentence) {
        changes.add(new ImportNote.Remark(ImportNote.Impact.OTHER, sentence));
    }

    /** Notes a change after which someone may no longer be alerted to an outage. */
    public void losesAlerts(@CompileTimeConstant String code, Object... arguments) {
        changes.add(new ImportNote.Remark(ImportNote.Impact.LOST_ALERTS, Phrase.of(code, arguments)));
    }

    /** Notes a change after which an outage may no longer be detected. */
    public void losesChecks(@CompileTimeConstant String code, Object... arguments) {
        changes.add(new ImportNote.Remark(ImportNote.Impact.LOST_CHECKS, Phrase.of(code, arguments)));
    }

    public void leftOut(List<String> settings) {
        if (!settings.isEmpty()) {
            note("These settings were left out: {0}.", listed(settings));
        }
    }

    public static String listed(Collection<String> words) {
        return words.stream()
                        .limit(MAX_LISTED)
                        .map(word -> Text.clean(word, 40))
                        .collect(Collectors.joining(", "))
                + (words.size() > MAX_LISTED ? ", …" : "");
    }
}
