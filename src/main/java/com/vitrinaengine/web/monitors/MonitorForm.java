package com.vitrinaengine.web.monitors;

import com.vitrinaengine.check.CheckKind;
import com.vitrinaengine.check.CheckKinds;
import com.vitrinaengine.check.CheckSetting;
import com.vitrinaengine.check.CheckSettings;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.net.Target;
import com.vitrinaengine.monitors.MonitorQueries;
import com.vitrinaengine.monitors.MonitorSpec;
import com.vitrinaengine.web.Form;
import com.vitrinaengine.web.PageRequest;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Between a monitor and its form, for adding one and for its settings. */
public final class MonitorForm {
    /** The box that is ticked to add a monitor of a URL that has one. */
    public static final String AGAIN = "again";

    /** The box for a list of channels that is empty, which a picker would show as all of them. */
    public static final String SILENT = "silent";

    private static final List<String> CONNECTION =
            List.of("address", "verify_tls", "accept", "accept_language", "timeout");
    private static final String[] RULES_BY_LINE = CheckKinds.SETTINGS.values().stream()
            .filter(CheckSetting::isList)
            .map(CheckSetting::key)
            .toArray(String[]::new);

    /** The parts of the form. All but the first are folded away. */
    public enum Section {
        ESSENTIALS,
        RULES,
        ALERTS,
        ORIGIN;

        public List<CheckSetting> settings(CheckKind kind) {
            return kind.settings().stream()
                    .filter(it ->
                            this == (CONNECTION.contains(it.key()) ? ORIGIN : kind.isScheduled() ? RULES : ESSENTIALS))
                    .toList();
        }

        /** The names of all its fields. */
        public List<String> fields(CheckKind kind) {
            Stream<String> own = switch (this) {
                case ESSENTIALS, RULES -> Stream.of();
                case ALERTS -> Stream.of("confirm_after", "slow_after", "channels", SILENT, "depends_on", "note");
                case ORIGIN -> Stream.of("locations");
            };
            return Stream.concat(own, settings(kind).stream().map(CheckSetting::key))
                    .toList();
        }

        /** How many of its fields hold something else than the standard. */
        public long countSet(CheckKind kind, Form form) {
            Form standard = showing(CheckSettings.standard(kind).document());
            return fields(kind).stream()
                    .filter(name -> !form.value(name).isBlank()
                            && !form.isUnchanged(name, standard)
                            && (kind.isScheduled() || !name.equals("confirm_after")))
                    .count();
        }
    }

    private MonitorForm() {}

    static Form showing(Map<String, @Nullable Object> document) {
        document.put(SILENT, List.of().equals(document.get("channels")));
        return Form.showing(Form.withLines(document, RULES_BY_LINE));
    }

    /** Only what differs, since a form cannot hold every value that the API can set, such as a line break in a text. */
    static Map<String, @Nullable Object> changes(Form form, Form before) {
        Map<String, @Nullable Object> changes = form.pick(
                MonitorSpec.KEYS.stream().filter(key -> !key.equals("type")).toArray(String[]::new));
        changes.keySet().removeIf(name -> form.isUnchanged(name, before));
        changes.replaceAll((name, value) -> value == null
                ? null
                : name.equals("depends_on")
                        ? form.monitors(name)
                        : name.matches("tags|locations|channels")
                                        || Arrays.asList(RULES_BY_LINE).contains(name)
                                ? form.lines(name)
                                : value);
        if (form.isTicked(SILENT) != before.isTicked(SILENT) && !changes.containsKey("channels")) {
            changes.put("channels", form.isTicked(SILENT) ? List.of() : null);
        }
        return changes;
    }

    /** Refuses a URL that is monitored already, and leaves its monitor for the form to link to. */
    public static void requireNew(PageRequest request, MonitorQueries queries, Target url) {
        queries.watching(request.workspace(), url)
                .filter(twin -> !request.form().isTicked(AGAIN))
                .ifPresent(twin -> {
                    request.context().attribute(AGAIN, twin);
                    throw InvalidInput.about("url", "This is monitored already, as {0}.", Text.quote(twin.name()));
                });
    }

    public static MonitorQueries.@Nullable Covered refusedFor(PageRequest request) {
        return request.context().attribute(AGAIN);
    }
}
