package com.vitrinaengine.api;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.google.common.base.CaseFormat;
import com.google.common.collect.Maps;
import com.google.common.primitives.Primitives;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.vitrinaengine.core.Text;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes records as {@link Json#PUBLIC} writes them, in the notation of {@link OpenApi.Member}. */
final class RecordSchemas {
    private final Map<String, List<OpenApi.Member>> schemas;

    /** @param schemas the map that schemas are added to. Members that a schema already has stay first. */
    RecordSchemas(Map<String, List<OpenApi.Member>> schemas) {
        this.schemas = schemas;
    }

    /** Adds the record's schema and those of the records in it, and returns its name. */
    @CanIgnoreReturnValue
    String add(Class<?> type) {
        String name = type.getSimpleName().replace("Document", "");
        add(name, type, false);
        return name;
    }

    /** Adds a record that is one of several alternatives for an answer, so all of its members are optional. */
    void addVariant(String name, Class<?> type) {
        add(name, type, true);
    }

    private void add(String name, Class<?> type, boolean variant) {
        Map<String, OpenApi.Member> members =
                new LinkedHashMap<>(Maps.uniqueIndex(schemas.getOrDefault(name, List.of()), OpenApi.Member::name));
        for (RecordComponent component : type.getRecordComponents()) {
            Method accessor = component.getAccessor();
            if (!accessor.isAnnotationPresent(JsonIgnore.class) && !accessor.isAnnotationPresent(JsonAnyGetter.class)) {
                String key = Optional.ofNullable(accessor.getAnnotation(JsonProperty.class))
                        .map(JsonProperty::value)
                        .orElse(CaseFormat.LOWER_CAMEL.to(CaseFormat.LOWER_UNDERSCORE, component.getName()));
                boolean nullable = component.getAnnotatedType().isAnnotationPresent(Nullable.class);
                boolean required = !variant && !(nullable && omitsNull(component));
                String notation = type(component.getGenericType()) + (nullable ? "?" : "") + (required ? "!" : "");
                members.put(key, new OpenApi.Member(key, notation, description(component)));
            }
        }
        schemas.put(name, List.copyOf(members.values()));
    }

    private static boolean omitsNull(RecordComponent component) {
        return Stream.of(component.getAccessor(), component.getDeclaringRecord())
                .flatMap(it -> Stream.ofNullable(it.getAnnotation(JsonInclude.class)))
                .findFirst()
                .filter(include -> include.value() != JsonInclude.Include.ALWAYS)
                .isPresent();
    }

    private static String description(RecordComponent component) {
        JsonPropertyDescription written = component.getAccessor().getAnnotation(JsonPropertyDescription.class);
        return written == null ? "" : written.value();
    }

    private String type(Type generic) {
        if (generic instanceof ParameterizedType container) {
            return container.getRawType().equals(List.class)
                    ? type(container.getActualTypeArguments()[0]) + "[]"
                    : container.getActualTypeArguments()[1] instanceof Class<?> value && value != Object.class
                            ? type(value) + (value == Double.class ? "?{}" : "{}")
                            : "object";
        }
        Class<?> type = Primitives.wrap((Class<?>) generic);
        return switch (type.getSimpleName()) {
            case "Instant" -> "time";
            case "Boolean" -> "boolean";
            case "Integer", "Long" -> "integer";
            case "Double" -> "number";
            case "Phrase" -> "string";
            default ->
                type.getEnumConstants() instanceof Enum<?>[] constants
                        ? Arrays.stream(constants).map(Text::code).collect(Collectors.joining("|"))
                        : type.isRecord() ? add(type) : "string";
        };
    }
}
