package com.vitrinaengine.check;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Preconditions;
import com.google.common.collect.Lists;
import com.google.common.net.InetAddresses;
import com.vitrinaengine.core.Durations;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.core.net.Target;
import java.net.InetAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one monitor was given for its kind's settings.
 *
 * @param given those that differ from the standard: strings, booleans, and lists and maps of strings, in normal form
 */
public record CheckSettings(CheckKind kind, Map<String, Object> given) {
    public static CheckSettings standard(CheckKind kind) {
        return new CheckSettings(kind, Map.of());
    }

    /** Takes values that were stored or sent as they are, so that a stricter release still reads them. */
    public static CheckSettings restore(CheckKind kind, Map<?, ?> stored) {
        Map<String, Object> given = new HashMap<>();
        for (CheckSetting setting : kind.settings()) {
            Object value = stored.get(setting.key());
            if (value != null && !value.equals(setting.standard())) {
                given.put(
                        setting.key(),
                        setting.shape() == CheckSetting.Shape.TEXTS && value instanceof String
                                ? List.of(value)
                                : value);
            }
        }
        return new CheckSettings(kind, Map.copyOf(given));
    }

    /** As {@link #restore}, but throws for a damaged value that a check could not use. */
    public static CheckSettings decode(Target target, Map<?, ?> stored) {
        CheckKind kind = CheckKinds.of(target);
        CheckSettings settings = restore(kind, stored);
        for (CheckSetting setting : kind.settings()) {
            Object value = settings.given.get(setting.key());
            Preconditions.checkArgument(value == null || setting.hasShapeOf(value), setting.key());
        }
        // Twins share the longest timeout.
        Preconditions.checkArgument(settings.timeout().compareTo(CheckSetting.MAX_TIMEOUT) <= 0);
        var unusedAddress = settings.address();
        kind.decode(target, settings);
        return settings;
    }

    /**
     * Parses the settings of every kind that the fields have. An {@link #edit} with the same fields then has nothing to
     * compile, and can run within a transaction.
     */
    public static void parseAhead(Fields fields) {
        CheckKinds.ALL.forEach(kind -> standard(kind).edit(kind, fields));
    }

    /** With the keys that the fields have changed, for a kind that may be another. Other kinds' keys are passed over. */
    public CheckSettings edit(CheckKind other, Fields fields) {
        Map<String, @Nullable Object> values = new HashMap<>(given);
        other.settings().stream()
                .filter(it -> fields.has(it.key()))
                .forEach(it -> values.put(
                        it.key(), fields.once(it, () -> it.read(fields)).orElse(null)));
        return restore(other, values);
    }

    /** With further texts or patterns after its own. */
    public CheckSettings adding(String key, List<String> more) {
        Map<String, Object> values = new HashMap<>(given);
        Stream<?> own = given.get(key) instanceof List<?> list ? list.stream() : Stream.of();
        values.put(key, Stream.concat(own, more.stream()).distinct().toList());
        return restore(kind, values);
    }

    /** Refuses another kind's key, which would be a rule that is never checked. */
    public void requireApplicable(Fields fields) {
        for (String key : CheckKinds.SETTINGS.keySet()) {
            if (fields.items(key).filter(items -> !items.isEmpty()).isPresent() && !kind.has(key)) {
                throw fields.invalid(key, "A check of the type {0} has no such setting.", kind.id());
            }
        }
    }

    /** Whether it differs from its standard value. */
    public boolean has(CheckSetting setting) {
        return given.containsKey(setting.key());
    }

    public @Nullable String text(CheckSetting setting) {
        return (String) value(setting);
    }

    public boolean flag(CheckSetting setting) {
        return (Boolean) requireNonNull(value(setting));
    }

    public List<String> texts(CheckSetting setting) {
        return value(setting) instanceof List<?> list ? Lists.transform(list, String::valueOf) : List.of();
    }

    public Map<String, String> map(CheckSetting setting) {
        return value(setting) instanceof Map<?, ?> map
                ? map.entrySet().stream()
                        .collect(Collectors.toMap(it -> (String) it.getKey(), it -> (String) it.getValue()))
                : Map.of();
    }

    public Duration timeout() {
        return given.get(CheckSetting.TIMEOUT.key()) instanceof String text
                ? Durations.parse(text)
                : CheckSetting.DEFAULT_TIMEOUT;
    }

    public boolean verifyTls() {
        return flag(CheckSetting.VERIFY_TLS);
    }

    /** Dialled instead of those that DNS gives. */
    public @Nullable InetAddress address() {
        String text = text(CheckSetting.ADDRESS);
        return text == null ? null : InetAddresses.forString(text);
    }

    /** Every key of the kind, with its value. */
    public Map<String, @Nullable Object> document() {
        Map<String, @Nullable Object> document = new LinkedHashMap<>();
        for (CheckSetting setting : kind.settings()) {
            Object value = value(setting);
            document.put(
                    setting.key(),
                    setting.shape() == CheckSetting.Shape.TEXTS && value instanceof List<?> list && list.size() == 1
                            ? list.get(0)
                            : value);
        }
        return document;
    }

    private @Nullable Object value(CheckSetting setting) {
        return given.getOrDefault(setting.key(), setting.standard());
    }
}
