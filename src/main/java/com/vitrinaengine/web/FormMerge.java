package com.vitrinaengine.web;

import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Merges a sent form with the values that are stored now. A field that the user did not touch takes its stored value, so that a
 * stale form undoes nobody's edit. A field or a {@link FieldGroup} that was changed on both sides is an error once; sending the
 * form again overwrites.
 */
final class FormMerge {
    private final Form sent;
    private final Form stored;

    /** The digest of each value as the form first showed it. */
    private final Map<String, String> shown;

    private final Map<String, String> taken = new LinkedHashMap<>();
    private final Map<String, String> nextShown;
    private @Nullable InvalidInput conflict;

    private FormMerge(Form sent, Form stored) {
        this.sent = sent;
        this.stored = stored;
        shown = sent.shownDigests();
        nextShown = new HashMap<>(shown);
    }

    static Form of(Form sent, Form stored) {
        return sent.shown().isEmpty() ? sent : new FormMerge(sent, stored).merge();
    }

    private Form merge() {
        List<FieldGroup> saved = stored.groups().stream()
                .filter(group -> group.alwaysSaved() || fieldsOf(group).stream().anyMatch(it -> differs(sent, it)))
                .toList();
        saved.forEach(this::keepAsSent);
        for (String name : sent.names()) {
            List<FieldGroup> groups =
                    stored.groups().stream().filter(it -> it.has().test(name)).toList();
            boolean wasShown = shown.containsKey(name) || !groups.isEmpty();
            if (wasShown && differs(stored, name) && groups.stream().noneMatch(saved::contains)) {
                mergeField(name);
            }
        }
        return sent.merged(taken, nextShown, conflict);
    }

    private void keepAsSent(FieldGroup group) {
        List<String> theirs =
                fieldsOf(group).stream().filter(name -> differs(stored, name)).toList();
        if (!theirs.stream().allMatch(this::agrees)) {
            if (conflict != null) {
                return;
            }
            conflict = group.conflict().apply(theirs);
        }
        theirs.forEach(this::markSeen);
    }

    private void mergeField(String name) {
        if (!differs(sent, name)) {
            taken.put(name, stored.value(name));
        } else if (!agrees(name)) {
            if (conflict != null) {
                return;
            }
            conflict = InvalidInput.about(
                    name,
                    "Someone changed this to {0} while this form was open, so nothing was saved. Save again to replace their value.",
                    Text.quote(String.join(", ", stored.lines(name))));
        }
        markSeen(name);
    }

    private List<String> fieldsOf(FieldGroup group) {
        return sent.names().stream().filter(group.has()).toList();
    }

    /** Whether a field differs from what was shown. A field without a digest, such as a secret's, was shown empty. */
    private boolean differs(Form form, String name) {
        return !form.digest(name).equals(shown.getOrDefault(name, Form.EMPTY.digest(name)));
    }

    private boolean agrees(String name) {
        return sent.digest(name).equals(stored.digest(name));
    }

    private void markSeen(String name) {
        nextShown.put(name, stored.digest(name));
    }
}
