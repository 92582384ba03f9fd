package com.vitrinaengine.api;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.vitrinaengine.accounts.Preferences;
import com.vitrinaengine.alerting.catalog.Routing;
import com.vitrinaengine.alerting.channels.ChannelType;
import com.vitrinaengine.alerting.channels.types.ChannelTypes;
import com.vitrinaengine.config.Config;
import com.vitrinaengine.core.input.Setting;
import com.vitrinaengine.maintenance.Window;
import com.vitrinaengine.monitors.spec.MonitorDefaults;
import com.vitrinaengine.monitors.spec.MonitorSpec;
import com.vitrinaengine.reports.ReportSchedule;
import com.vitrinaengine.statuspage.StatusPage;
import com.vitrinaengine.store.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The config file's JSON Schema. Its keys are those that the readers know, described as the API describes them. */
public final class ConfigSchema {
    private static final Map<String, @Nullable Object> VARIABLE =
            Json.object("type", "string", "pattern", "\\$\\{\\w+\\}");

    private ConfigSchema() {}

    public static Map<String, @Nullable Object> document() {
        Map<String, @Nullable Object> schema = Json.object(
                "$schema", "http://json-schema.org/draft-07/schema#",
                "title", "Vitrina Engine config");
        schema.putAll(mapping(
                Json.object(
                        "workspace",
                        object("Preferences", Preferences.KEYS),
                        "defaults",
                        object("Defaults", MonitorDefaults.KEYS),
                        "monitors",
                        list(monitor()),
                        "channels",
                        list(channel()),
                        Window.KIND.section(),
                        list(object("WindowInput", Window.KIND.keys())),
                        StatusPage.KIND.section(),
                        list(object("StatusPageInput", StatusPage.KIND.keys(), "slug")),
                        ReportSchedule.KIND.section(),
                        list(object("MonthlyReportInput", ReportSchedule.KIND.keys(), "title", "to"))),
                List.of()));
        schema.put("patternProperties", Map.of("^x-", true));
        return schema;
    }

    /** A heartbeat has a type in place of a URL. */
    private static Map<String, @Nullable Object> monitor() {
        Map<String, @Nullable Object> monitor = object("MonitorInput", MonitorSpec.KEYS, "name");
        monitor.put(
                "properties",
                ImmutableMap.builder()
                        .putAll(properties("MonitorInput", MonitorSpec.KEYS))
                        .put(
                                Config.PING_TOKEN,
                                described(
                                        "string",
                                        "What a heartbeat's ping URL ends in, to keep one that its job has. Best given as a variable."))
                        .buildOrThrow());
        monitor.put("anyOf", List.of(Map.of("required", List.of("url")), Map.of("required", List.of("type"))));
        return monitor;
    }

    /** Each type of channel has its own keys. A channel without a type is a webhook. */
    private static Map<String, @Nullable Object> channel() {
        Map<String, @Nullable Object> common = properties(
                "ChannelInput",
                Stream.concat(Stream.of("name"), Routing.KEYS.stream()).toList());
        common.put("type", Map.of("enum", Lists.transform(ChannelTypes.ALL, ChannelType::code)));
        return Json.object(
                "type",
                "object",
                "required",
                List.of("name"),
                "properties",
                common,
                "allOf",
                ChannelTypes.ALL.stream()
                        .map(type -> {
                            Map<String, @Nullable Object> own =
                                    new LinkedHashMap<>(Maps.toMap(common.keySet(), key -> true));
                            type.settings()
                                    .forEach(it -> own.put(
                                            it.key(),
                                            described(
                                                    it.shape() == Setting.Shape.RECIPIENTS ? "string[]" : "string",
                                                    it.summary())));
                            return Json.object(
                                    "if",
                                            Json.object(
                                                    "properties",
                                                    Map.of("type", Map.of("const", type.code())),
                                                    "required",
                                                    type.deliveryMode() == ChannelType.DeliveryMode.WEBHOOK
                                                            ? List.of()
                                                            : List.of("type")),
                                    "then",
                                            mapping(
                                                    own,
                                                    type.settings().stream()
                                                            .filter(Setting::isRequired)
                                                            .map(Setting::key)
                                                            .toList()));
                        })
                        .toList());
    }

    private static Map<String, @Nullable Object> object(String name, List<String> keys, String... required) {
        return mapping(properties(name, keys), List.of(required));
    }

    private static Map<String, @Nullable Object> mapping(
            Map<String, @Nullable Object> properties, List<String> required) {
        return Json.object(
                "type", "object", "required", required, "additionalProperties", false, "properties", properties);
    }

    private static Map<String, @Nullable Object> properties(String name, List<String> keys) {
        Map<String, OpenApi.Member> members =
                Maps.uniqueIndex(requireNonNull(OpenApi.get().schemas().get(name)), OpenApi.Member::name);
        Map<String, @Nullable Object> properties = new LinkedHashMap<>();
        for (String key : keys) {
            OpenApi.Member member = requireNonNull(members.get(key), key);
            properties.put(key, described(member.type(), member.description()));
        }
        return properties;
    }

    /**
     * Loosens an API type for YAML, where 401 is a number even if text is meant, a single value may stand for a list,
     * and any value may be a variable.
     */
    private static Map<String, @Nullable Object> described(String type, String description) {
        List<String> scalar = List.of("string", "number", "boolean", "null");
        Map<String, @Nullable Object> schema = switch (CharMatcher.anyOf("?!").removeFrom(type)) {
            case "Service[]" -> list(object("Service", StatusPage.SERVICE_KEYS, "monitor"));
            case "string[]", "texts" ->
                Json.object("type", List.of("array", "string", "number", "null"), "items", Map.of("type", scalar));
            case "string{}" ->
                Json.object(
                        "type",
                        List.of("object", "array", "string", "null"),
                        "additionalProperties",
                        Map.of("type", scalar));
            case "boolean" -> Json.object("anyOf", List.of(Map.of("type", List.of("boolean", "null")), VARIABLE));
            case "integer" -> Json.object("anyOf", List.of(Map.of("type", List.of("integer", "null")), VARIABLE));
            default -> Json.object("type", scalar);
        };
        if (!description.isEmpty()) {
            schema.put("description", description);
        }
        return schema;
    }

    private static Map<String, @Nullable Object> list(Object items) {
        return Json.object("type", List.of("array", "null"), "items", items);
    }
}
