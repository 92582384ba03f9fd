package com.vitrinaengine.web.monitors;

import com.google.common.base.Splitter;
import com.google.common.collect.Sets;
import com.vitrinaengine.monitors.BulkChanges;
import com.vitrinaengine.monitors.Filter;
import com.vitrinaengine.monitors.Selection;
import com.vitrinaengine.monitors.Selections;
import com.vitrinaengine.web.Form;
import com.vitrinaengine.web.PageRequest;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The fields that carry a {@link Selection}. A group's tick box has the group's name. {@code selection.js} also sends the ticks
 * of other pages, in {@code ids} and {@code except}.
 */
public final class SelectionForm {
    /** Followed by a monitor's id, this names the monitor's tick box. */
    public static final String PICK = "pick:";

    /** Followed by a group's name, this names the hidden field with the group's fingerprint. */
    public static final String MEMBERS = "members:";

    private SelectionForm() {}

    static Selection read(Form form, Filter filter) {
        Set<String> groups = form.ticked("").stream()
                .filter(name -> name.equals(Selection.ALL) || name.startsWith(Selection.TAG))
                .collect(Collectors.toSet());
        Set<String> ids = Set.copyOf(Sets.union(form.ticked(PICK), ids(form, "ids")));
        return new Selection(filter, ids, groups, form.startingWith(MEMBERS), ids(form, "except"));
    }

    /** The hidden fields that make a later form reach these monitors and no others. */
    public static Map<String, String> fields(Selections.Selected selected) {
        if (selected.monitors().size() <= BulkChanges.MAX_IDS) {
            return Map.of("ids", String.join(" ", selected.ids()));
        }
        Selection selection = selected.current();
        Map<String, String> fields = new LinkedHashMap<>();
        fields.put("ids", String.join(" ", selection.ids()));
        fields.put("except", String.join(" ", selection.except()));
        selection.fingerprints().forEach((group, fingerprint) -> {
            fields.put(group, "true");
            fields.put(MEMBERS + group, fingerprint);
        });
        return fields;
    }

    /** Names the list that a page shows a part of, so that ticks are kept only within that list. */
    public static String listKey(PageRequest request) {
        return request.workspace() + " " + request.link("sort", null);
    }

    private static Set<String> ids(Form form, String name) {
        return Set.copyOf(Splitter.on(' ').omitEmptyStrings().splitToList(form.value(name)));
    }
}
