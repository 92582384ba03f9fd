package com.vitrinaengine.monitors;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.vitrinaengine.alerting.event.Event;
import com.vitrinaengine.check.CheckKind;
import com.vitrinaengine.check.CheckKinds;
import com.vitrinaengine.check.CheckSettings;
import com.vitrinaengine.core.Durations;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.core.net.Contact;
import com.vitrinaengine.core.net.NoTarget;
import com.vitrinaengine.core.net.Target;
import com.vitrinaengine.probes.Location;
import com.vitrinaengine.store.Json;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A monitor as a user describes it.
 *
 * @param chosenConfirmAfter null for the default, which follows the interval
 * @param locations the names of the probes that it is pinned to; none for any
 * @param channels sorted names, or null for all of the workspace's channels
 * @param dependsOn the sorted names or ids of its parents
 * @param note for whoever is alerted
 * @param publicName what status pages and reports call it
 */
public record MonitorSpec(
        String name,
        Target url,
        int intervalMinutes,
        @Nullable Integer chosenConfirmAfter,
        CheckSettings check,
        List<String> tags,
        List<String> locations,
        @Nullable List<String> channels,
        boolean paused,
        @Nullable Duration slowAfter,
        List<String> dependsOn,
        @Nullable String note,
        @Nullable String publicName) {
    public static final List<String> KEYS = Stream.of(
                    List.of("name", "url", "type", "interval"),
                    CheckKinds.SETTINGS.keySet(),
                    List.of(
                            "confirm_after",
                            "slow_after",
                            "depends_on",
                            "tags",
                            "locations",
                            "channels",
                            "paused",
                            "note",
                            "public_name"))
            .flatMap(Collection::stream)
            .toList();
    /** Up to this interval, a second failure is worth waiting for. */
    private static final int CONFIRMED_UP_TO_MINUTES = 5;

    static final int MAX_LIST = 100;
    static final int MAX_CONFIRM_AFTER = 100;
    public static final int MAX_NOTE = 1000;

    /** The keys that many monitors can be given at once. */
    public static final List<String> OPTIONS = KEYS.subList(3, KEYS.size());

    public static Fields fields(Node node) {
        return new Fields(node, "A monitor", KEYS);
    }

    public static MonitorSpec read(Fields fields) {
        return read(fields, MonitorDefaults.NONE);
    }

    public static MonitorSpec read(Fields fields, MonitorDefaults defaults) {
        MonitorSpec standard = defaults.start(target(fields, null));
        return standard.renamed(fields.required("name", Fields::name, null), standard.url)
                .edit(fields);
    }

    /** With every default, and named after its URL. */
    public static MonitorSpec named(Target url) {
        return new MonitorSpec(
                Text.clean(url.label(), 100),
                url,
                CheckKinds.of(url).standardMinutes(),
                null,
                CheckSettings.standard(CheckKinds.of(url)),
                List.of(),
                List.of(),
                null,
                false,
                null,
                List.of(),
                null,
                null);
    }

    /** The same settings for another URL of its kind, and named after it. */
    MonitorSpec at(Target other) {
        return renamed(named(other).name, other);
    }

    MonitorSpec with(CheckSettings other) {
        return new MonitorSpec(
                name,
                url,
                intervalMinutes,
                chosenConfirmAfter,
                other,
                tags,
                locations,
                channels,
                paused,
                slowAfter,
                dependsOn,
                note,
                publicName);
    }

    MonitorSpec retagged(List<String> adding, List<String> removing) {
        List<String> all = Stream.concat(tags.stream(), adding.stream())
                .distinct()
                .filter(tag -> !removing.contains(tag))
                .toList();
        if (all.size() > MAX_LIST) {
            throw InvalidInput.about("add_tags", "The list is longer than the limit of {0}.", MAX_LIST);
        }
        return new MonitorSpec(
                name,
                url,
                intervalMinutes,
                chosenConfirmAfter,
                check,
                all,
                locations,
                channels,
                paused,
                slowAfter,
                dependsOn,
                note,
                publicName);
    }

    /** Takes only the key "paused", and asks nothing of the other settings, which may be damaged. */
    MonitorSpec pausedBy(Fields fields) {
        return new MonitorSpec(
                name,
                url,
                intervalMinutes,
                chosenConfirmAfter,
                check,
                tags,
                locations,
                channels,
                fields.value("paused", Fields::flag, paused, false),
                slowAfter,
                dependsOn,
                note,
                publicName);
    }

    /** The same monitor where things go by other names. */
    public MonitorSpec among(String ownName, @Nullable List<String> channelNames, List<String> parents) {
        return new MonitorSpec(
                ownName,
                url,
                intervalMinutes,
                chosenConfirmAfter,
                check,
                tags,
                locations,
                channelNames == null
                        ? null
                        : channelNames.stream().distinct().sorted().toList(),
                paused,
                slowAfter,
                parents.stream().distinct().sorted().toList(),
                note,
                publicName);
    }

    /** What an unscheduled kind imposed is not carried over to another kind. */
    private MonitorSpec renamed(String newName, Target newUrl) {
        boolean released = !isScheduled() && CheckKinds.of(newUrl).isScheduled();
        return new MonitorSpec(
                newName,
                newUrl,
                released ? 1 : intervalMinutes,
                released ? null : chosenConfirmAfter,
                check,
                tags,
                locations,
                channels,
                paused,
                slowAfter,
                dependsOn,
                note,
                publicName);
    }

    /** This monitor with the given keys changed. */
    public MonitorSpec edit(Fields fields) {
        Target newUrl = target(fields, url);
        // A name that was made from the URL follows it. Earlier releases left the query out.
        boolean automatic = !newUrl.equals(url)
                && List.of(named(url).name, url.label().replaceFirst("/?\\?.*", ""))
                        .contains(name);
        MonitorSpec spec = renamed(fields.required("name", Fields::name, automatic ? named(newUrl).name : name), newUrl)
                .withOptions(fields);
        String type = spec.check.kind().id();
        if (!fields.optional("type", Fields::normalise).orElse(type).equals(type)) {
            throw fields.invalid("type", "The URL makes this a check of the type {0}.", type);
        }
        spec.check.requireApplicable(fields);
        if (!spec.isScheduled()) {
            spec.requireNoScheduling(fields);
        }
        return spec;
    }

    private static Target target(Fields fields, @Nullable Target kept) {
        Optional<Target> named = fields.optional("type", Fields::normalise).flatMap(CheckKinds::withoutUrl);
        if (fields.items("url").isEmpty() && (named.isPresent() || kept instanceof NoTarget)) {
            return named.orElseGet(() -> requireNonNull(kept));
        }
        if (named.isPresent()) {
            throw fields.invalid(
                    "url", "A monitor of the type {0} has no URL.", named.get().label());
        }
        return fields.required("url", CheckKinds::parse, kept);
    }

    /** The values that the API shows for these keys may be sent back. Any other would be a setting without effect. */
    private void requireNoScheduling(Fields fields) {
        MonitorSpec asked = withOptions(fields, true);
        Stream.of(
                        Map.entry("interval", asked.intervalMinutes != intervalMinutes),
                        Map.entry("confirm_after", requireNonNullElse(asked.chosenConfirmAfter, 1) != 1),
                        Map.entry("slow_after", asked.slowAfter != null),
                        Map.entry("locations", !asked.locations.isEmpty()))
                .filter(Map.Entry::getValue)
                .findFirst()
                .ifPresent(key -> {
                    throw fields.invalid(
                            key.getKey(),
                            "A check of the type {0} has no such setting.",
                            check.kind().id());
                });
    }

    public Contact contact() {
        return new Contact(url, check.address());
    }

    public boolean isScheduled() {
        return check.kind().isScheduled();
    }

    public Event.Route route() {
        return new Event.Route(tags, channels);
    }

    public Duration interval() {
        return Duration.ofMinutes(intervalMinutes);
    }

    public int confirmAfter() {
        return confirmAfter(chosenConfirmAfter, intervalMinutes);
    }

    static int confirmAfter(@Nullable Integer chosen, int intervalMinutes) {
        return requireNonNullElse(chosen, intervalMinutes <= CONFIRMED_UP_TO_MINUTES ? 2 : 1);
    }

    /** The config keys and their values. A confirm_after that follows the interval is null. */
    public Map<String, @Nullable Object> document() {
        Map<String, @Nullable Object> document = Json.object(
                "name", name, "url", url.url(), "type", check.kind().id(), "interval", Durations.format(interval()));
        document.putAll(check.document());
        document.putAll(Json.object(
                "confirm_after",
                chosenConfirmAfter,
                "slow_after",
                Durations.formatOrNull(slowAfter),
                "depends_on",
                dependsOn,
                "tags",
                tags,
                "locations",
                locations,
                "channels",
                channels,
                "paused",
                paused,
                "note",
                note,
                "public_name",
                publicName));
        return document;
    }

    /** For changing many monitors at once, of which each takes the keys that its kind has. */
    public MonitorSpec withOptions(Fields fields) {
        return withOptions(fields, CheckKinds.of(url).isScheduled());
    }

    private MonitorSpec withOptions(Fields fields, boolean scheduled) {
        CheckKind kind = CheckKinds.of(url);
        int standard = kind.standardMinutes();
        MonitorSpec spec = new MonitorSpec(
                name,
                url,
                scheduled ? fields.value("interval", MonitorSpec::parseInterval, intervalMinutes, standard) : standard,
                scheduled
                        ? fields.valueOrNull("confirm_after", Fields.integer(1, MAX_CONFIRM_AFTER), chosenConfirmAfter)
                        : Integer.valueOf(1),
                check.edit(kind, fields),
                fields.list("tags", Fields::name, MAX_LIST, tags),
                scheduled ? fields.list("locations", Location::parseName, MAX_LIST, locations) : List.of(),
                fields.has("channels")
                        ? fields.list("channels", Fields::name, MAX_LIST)
                                .map(names -> names.stream().sorted().toList())
                                .orElse(null)
                        : channels,
                fields.value("paused", Fields::flag, paused, false),
                scheduled
                        ? fields.valueOrNull(
                                "slow_after", Fields.duration(Duration.ofMillis(1), Duration.ofSeconds(45)), slowAfter)
                        : null,
                fields.list("depends_on", Fields::name, MAX_LIST, dependsOn).stream()
                        .sorted()
                        .toList(),
                fields.valueOrNull("note", Fields.prose(MAX_NOTE), note),
                fields.valueOrNull("public_name", Fields::name, publicName));
        try {
            spec.check.kind().validate(url, spec.check);
        } catch (InvalidInput e) {
            throw fields.invalid(requireNonNull(e.field()), e.phrase());
        }
        if (spec.slowAfter != null && spec.slowAfter.compareTo(spec.check.timeout()) >= 0) {
            throw fields.invalid(
                    "slow_after",
                    "It must be shorter than the timeout of {0}, after which a check fails.",
                    Durations.format(spec.check.timeout()));
        }
        return spec;
    }

    private static int parseInterval(String text) {
        Duration interval = Durations.parse(text);
        if (interval.toMinutes() < 1) {
            throw InvalidInput.of(
                    "The interval must be at least 1m, not {0}: Vitrina asks a URL at most once a minute.",
                    Durations.format(interval));
        }
        if (interval.toMillis() % 60_000 != 0 || interval.toMinutes() > 24 * 60) {
            throw InvalidInput.of(
                    "The interval must be whole minutes, from 1m to 24h, not {0}.", Durations.format(interval));
        }
        return (int) interval.toMinutes();
    }
}
