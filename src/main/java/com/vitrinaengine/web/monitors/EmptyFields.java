package com.vitrinaengine.web.monitors;

import static com.vitrinaengine.text.Words.t;

import com.vitrinaengine.check.ActiveKind;
import com.vitrinaengine.check.CheckKind;
import com.vitrinaengine.monitors.spec.MonitorDefaults;
import com.vitrinaengine.monitors.spec.MonitorSpec;
import com.vitrinaengine.text.Units;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an empty field of a monitor's form stands for: the workspace's starting value, or else the standard value.
 *
 * @param defaults as far as they apply to the form's kind of monitor
 */
public record EmptyFields(MonitorDefaults defaults) {
    /** What is typed for "no value" in the fields where that is a choice, once an empty field stands for the workspace's value. */
    private static final Map<String, String> NO_VALUE = Map.of("slow_after", "0s", "accept_language", "*");

    private static final Set<String> DURATIONS = Set.of("interval", "timeout", "slow_after");

    public static EmptyFields of(CheckKind kind, MonitorDefaults defaults) {
        return new EmptyFields(kind instanceof ActiveKind ? defaults : MonitorDefaults.NONE);
    }

    /** The value to store for a field that was changed; null for the standard value. */
    @Nullable
    Object toStore(String key, @Nullable Object typed) {
        if (typed == null) {
            return workspaceValue(key);
        }
        return typed.equals(NO_VALUE.get(key)) && (key.equals("slow_after") || workspaceValue(key) != null)
                ? null
                : typed;
    }

    /** Fills in the keys that a stored monitor has no value for, where an empty field would show the workspace's value instead. */
    void spellOut(MonitorSpec spec, Map<String, @Nullable Object> document) {
        document.replaceAll((key, value) -> {
            if (value != null || workspaceValue(key) == null) {
                return value;
            }
            return key.equals("confirm_after") ? (Object) spec.confirmAfter() : NO_VALUE.get(key);
        });
    }

    /** A field's hint, with what the field means when it is empty. */
    public String hint(String key, String hint) {
        if (workspaceValue(key) == null) {
            Object standard = MonitorDefaults.STARTING_VALUES.contains(key)
                    ? MonitorDefaults.EXAMPLE.document().get(key)
                    : null;
            return standard == null ? hint : hint + " " + t("Empty means {0}.", shown(key, standard.toString()));
        }
        String none = switch (key) {
            case "slow_after" -> " " + t("0 means never.");
            case "accept_language" -> " " + t("* means any language.");
            default -> "";
        };
        return (hint + " " + meaning(key) + none).strip();
    }

    public boolean hasDefault(String key) {
        return workspaceValue(key) != null;
    }

    /** Null if the workspace has no starting value for the key. */
    public @Nullable String meaning(String key) {
        return defaults.document().containsKey(key)
                ? t("Empty means the workspace’s default, {0}.", shown(key, String.join(", ", defaults.texts(key))))
                : null;
    }

    private static String shown(String key, String value) {
        return DURATIONS.contains(key) ? Units.setting(value) : value;
    }

    /** Tags are shown one by one, so a form without any means none. */
    private @Nullable Object workspaceValue(String key) {
        return MonitorDefaults.STARTING_VALUES.contains(key) && !key.equals("tags")
                ? defaults.document().get(key)
                : null;
    }
}
