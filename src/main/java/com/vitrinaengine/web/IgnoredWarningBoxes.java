package com.vitrinaengine.web;

import com.vitrinaengine.check.WarningSettings;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.check.Warning;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The tick boxes that stand for ignore_warnings, in a monitor's form and in the workspace's settings. */
public final class IgnoredWarningBoxes {
    private static final String KEY = WarningSettings.IGNORE_WARNINGS.key();

    private IgnoredWarningBoxes() {}

    public static String name(Warning.Code code) {
        return KEY + ":" + Text.code(code);
    }

    /** Adds each box's value to the values that a form is to show. */
    public static void addTo(Map<String, @Nullable Object> values) {
        List<?> ignored = values.get(KEY) instanceof List<?> codes ? codes : List.of();
        for (Warning.Code code : Warning.Code.values()) {
            values.put(name(code), ignored.contains(Text.code(code)));
        }
    }

    /** Adds the list to the changes if a box was changed. A code whose box the form lacks stays as it was. */
    public static void addChange(Form form, Form before, Map<String, @Nullable Object> changes) {
        List<String> ticked = ticked(form.orElse(before));
        if (!ticked.equals(ticked(before))) {
            changes.put(KEY, ticked);
        }
    }

    private static List<String> ticked(Form form) {
        return Arrays.stream(Warning.Code.values())
                .filter(code -> form.isTicked(name(code)))
                .map(Text::code)
                .toList();
    }
}
