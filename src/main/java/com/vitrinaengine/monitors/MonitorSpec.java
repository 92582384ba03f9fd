package com.vitrinaengine.monitors;

import com.vitrinaengine.core.Durations;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.check.HttpRules;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.locations.Location;
import com.vitrinaengine.store.Json;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A monitor as a user describes it.
 *
 * @param locations the names of the probes that it is pinned to; none for any
 * @param channels sorted names, or null for all of the workspace's channels
 */
public record MonitorSpec(
        String name,
        WebUrl url,
        int intervalMinutes,
        int confirmAfter,
        HttpRules http,
        List<String> tags,
        List<String> locations,
        @Nullable List<String> channels,
        boolean paused) {
    private static final List<String> KEYS = List.of(
            "name",
            "url",
            "interval",
            "timeout",
            "expect_status",
            "contains",
            "not_contains",
            "verify_tls",
            "confirm_after",
            "tags",
            "locations",
            "channels",
            "paused");
    private static final int DEFAULT_CONFIRM_AFTER = 2;
    private static final int MAX_LIST = 100;

    public static Fields fields(Node node) {
        return new Fields(node, "A monitor", KEYS);
    }

    public static MonitorSpec read(Fields fields) {
        WebUrl url = fields.required("url", WebUrl::parse, null);
        String name = fields.required("name", Fields::name, null);
        return new MonitorSpec(
                        name, url, 1, DEFAULT_CONFIRM_AFTER, HttpRules.DEFAULT, List.of(), List.of(), null, false)
                .withOptions(fields);
    }

    /** This monitor with the given keys changed. */
    MonitorSpec edit(Fields fields) {
        return new MonitorSpec(
                        fields.required("name", Fields::name, name),
                        fields.required("url", WebUrl::parse, url),
                        intervalMinutes,
                        confirmAfter,
                        http,
                        tags,
                        locations,
                        channels,
                        paused)
                .withOptions(fields);
    }

    public Duration interval() {
        return Duration.ofMinutes(intervalMinutes);
    }

    /** The config keys and their values. */
    public Map<String, @Nullable Object> document() {
        Map<String, @Nullable Object> document =
                Json.object("name", name, "url", url.toString(), "interval", Durations.format(interval()));
        document.putAll(HttpSettings.document(http));
        document.putAll(Json.object(
                "confirm_after",
                confirmAfter,
                "tags",
                tags,
                "locations",
                locations,
                "channels",
                channels,
                "paused",
                paused));
        return document;
    }

    private MonitorSpec withOptions(Fields fields) {
        return new MonitorSpec(
                name,
                url,
                fields.value("interval", MonitorSpec::parseInterval, intervalMinutes, 1),
                fields.value("confirm_after", Fields.integer(1, 100), confirmAfter, DEFAULT_CONFIRM_AFTER),
                HttpSettings.read(fields, http),
                fields.has("tags") ? fields.list("tags", Fields::name, MAX_LIST).orElse(List.of()) : tags,
                fields.has("locations")
                        ? fields.list("locations", Location::parseName, MAX_LIST)
                                .orElse(List.of())
                        : locations,
                fields.has("channels")
                        ? fields.list("channels", Fields::name, MAX_LIST)
                                .map(names -> names.stream().sorted().toList())
                                .orElse(null)
                        : channels,
                fields.value("paused", Fields::flag, paused, false));
    }

    private static int parseInterval(String text) {
        Duration interval = Durations.parse(text);
        if (interval.toMinutes() < 1) {
            throw new InvalidInput("The interval must be at least 1m, not " + Durations.format(interval)
                    + ": Vitrina asks a URL at most once a minute.");
        }
        if (interval.toMillis() % 60_000 != 0 || interval.toMinutes() > 24 * 60) {
            throw new InvalidInput(
                    "The interval must be whole minutes, from 1m to 24h, not " + Durations.format(interval) + ".");
        }
        return (int) interval.toMinutes();
    }
}
