package com.vitrinaengine.monitors.spec;

import com.vitrinaengine.check.CheckKinds;
import com.vitrinaengine.core.Durations;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.input.Setting.Shape;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The keys that monitors of every kind have, beside the settings of their kind. The config file, the export, the API, both
 * schemas and the form take their lists of keys from here.
 */
@SuppressWarnings("ImmutableEnumChecker") // The getters have no state.
public enum MonitorKey {
    NAME(Shape.TEXT, MonitorSpec::name, ""),
    URL(Shape.TEXT, spec -> spec.url().url(), "Its scheme gives the type of check. Only a heartbeat has none."),
    TYPE(Shape.TEXT, spec -> spec.check().kind().id(), "The URL's, or heartbeat."),
    INTERVAL(Shape.DURATION, spec -> Durations.format(spec.interval()), "Whole minutes, 1m to 24h."),
    CONFIRM_AFTER(
            Shape.NUMBER,
            spec -> spec.schedule().chosenConfirmAfter(),
            "Failed checks in a row before it is down; by default 2, or 1 with an interval above 5m."),
    SLOW_AFTER(
            Shape.DURATION,
            spec -> Durations.formatOrNull(spec.slowAfter()),
            "It is slow while its answers take longer."),
    DEPENDS_ON(Shape.LIST, MonitorSpec::dependsOn, "Names or ids of monitors whose outages hold back its own alerts."),
    TAGS(Shape.LIST, MonitorSpec::tags, ""),
    LOCATIONS(Shape.LIST, MonitorSpec::locations, "The probes that it is pinned to."),
    CHANNELS(Shape.LIST, MonitorSpec::channels, "Names; null for all."),
    PAUSED(Shape.FLAG, MonitorSpec::paused, ""),
    NOTE(Shape.TEXT, MonitorSpec::note, "For whoever is alerted. Status pages and reports never show it."),
    PUBLIC_NAME(Shape.TEXT, MonitorSpec::publicName, "What reports call it, and status pages that list it by tag.");

    public static final List<MonitorKey> ALL = List.of(values());

    /** The keys that have no bearing on how a monitor is checked, so that an edit of these alone cannot repair damaged settings. */
    public static final Set<String> NOT_ABOUT_CHECKS =
            Set.of(NAME.key, PUBLIC_NAME.key, NOTE.key, CHANNELS.key, PAUSED.key);

    private final String key = Text.code(this);
    private final Shape shape;
    private final Function<MonitorSpec, @Nullable Object> getter;
    private final String description;

    MonitorKey(Shape shape, Function<MonitorSpec, @Nullable Object> getter, String description) {
        this.shape = shape;
        this.getter = getter;
        this.description = description;
    }

    /** As it is written in a config file. */
    public String key() {
        return key;
    }

    public Shape shape() {
        return shape;
    }

    /** In English, for the schemas. */
    public String description() {
        return description;
    }

    /** These keys with those of every kind's settings after the interval, which is the order in which they are written. */
    static List<String> withSettingsOfAllKinds() {
        return Arrays.stream(values())
                .flatMap(it -> Stream.concat(
                        Stream.of(it.key), it == INTERVAL ? CheckKinds.SETTINGS.keySet().stream() : Stream.of()))
                .toList();
    }

    static Map<String, @Nullable Object> document(MonitorSpec spec) {
        Map<String, @Nullable Object> document = new LinkedHashMap<>();
        for (MonitorKey it : ALL) {
            document.put(it.key, it.getter.apply(spec));
            if (it == INTERVAL) {
                document.putAll(spec.check().document());
            }
        }
        return document;
    }
}
