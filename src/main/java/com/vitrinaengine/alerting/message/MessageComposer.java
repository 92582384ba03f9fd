package com.vitrinaengine.alerting.message;

import static com.vitrinaengine.text.Words.t;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.collect.Collections2;
import com.google.common.collect.Streams;
import com.vitrinaengine.alerting.channels.Message;
import com.vitrinaengine.alerting.event.EventDetails;
import com.vitrinaengine.core.state.EventType;
import com.vitrinaengine.text.PageWording;
import com.vitrinaengine.text.Words;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes one message of some events, in several lengths, so that each service can take the fullest that fits. */
public record MessageComposer(Links links, ZoneId zone, PageWording wording) {
    private static final int MAX_EVENTS_IN_FULL = 8;
    private static final int MAX_EVENTS_A_LINE_EACH = 40;

    public Message compose(Outgoing outgoing) {
        String id = outgoing.id();
        List<Message.Notice> events = outgoing.events();
        List<EventText> all =
                events.stream().map(it -> EventText.of(it, zone, wording)).toList();
        Map<String, EventText> latest = new LinkedHashMap<>();
        all.forEach(it -> latest.put(it.troubleKey(), it));
        Collection<List<EventText>> groups = latest.values().stream()
                .collect(Collectors.groupingBy(EventText::type, TreeMap::new, Collectors.toList()))
                .values();
        EventText last = all.get(all.size() - 1);
        Set<String> paths = latest.values().stream().map(EventText::path).collect(Collectors.toSet());
        String path = inWorkspace(paths.size() == 1 ? last.path() : "/", outgoing);
        List<Message.Link> linked =
                new ArrayList<>(List.of(new Message.Link(t("Open in Vitrina"), links.origin() + path)));
        if (latest.values().stream()
                .anyMatch(it -> (it.tone() == Message.Tone.BAD || it.type() == EventType.MONITOR_UNSTABLE)
                        && it.change().map(EventDetails.MonitorChange::incident).isPresent())) {
            linked.add(new Message.Link(t("Acknowledge"), links.origin() + links.signed(Links.ACKNOWLEDGE, id)));
        }
        String language = Words.language();
        Message.Tone worst = Collections.min(Collections2.transform(latest.values(), EventText::tone));
        String headings =
                groups.stream().map(group -> group.get(0).heading(group.size())).collect(Collectors.joining(", "));
        return new Message(
                id,
                language,
                worst,
                latest.size() == 1 ? last.headline() : headings,
                all.size() == 1 ? formsOfOne(last) : formsOfDigest(all, groups),
                cut -> all.size() == 1 ? " …" : Words.in(language, () -> " " + t("and {0} more", cut)),
                linked,
                events,
                outgoing.recipients(),
                outgoing.missed());
    }

    /** A monitor's page needs no workspace: it finds its own, even after the monitor has been moved. */
    private static String inWorkspace(String path, Outgoing outgoing) {
        return path.startsWith("/monitors/")
                ? path
                : path + (path.contains("?") ? "&" : "?") + "workspace="
                        + outgoing.workspace().id();
    }

    private static List<List<String>> formsOfOne(EventText event) {
        return List.of(Splitter.onPattern("(?=\\s)").splitToList(String.join("\n", event.details())));
    }

    private static List<List<String>> formsOfDigest(List<EventText> all, Collection<List<EventText>> groups) {
        List<List<String>> forms = new ArrayList<>();
        if (all.size() <= MAX_EVENTS_IN_FULL) {
            forms.add(separated(
                    "\n\n", all.stream().map(it -> it.headline() + "\n" + String.join("\n", it.details()))));
        }
        if (all.size() <= MAX_EVENTS_A_LINE_EACH) {
            forms.add(separated("\n", all.stream().map(it -> it.headline() + ". " + it.cause() + " " + it.onset())));
        }
        List<String> names = new ArrayList<>();
        for (List<EventText> group : groups) {
            for (int i = 0; i < group.size(); i++) {
                EventText it = group.get(i);
                String before = i > 0 ? ", " : (names.isEmpty() ? "" : "\n\n") + introduction(group);
                names.add(before
                        + it.name()
                        + it.length().map(length -> " (" + length + ")").orElse(""));
            }
        }
        forms.add(names);
        return forms;
    }

    /** What the events of a group have in common. */
    private static String introduction(List<EventText> group) {
        EventText first = group.get(0);
        Stream<String> since = group.stream()
                .filter(it -> !it.onset().isEmpty())
                .min(Comparator.comparing(it -> it.since().orElseThrow()))
                .map(EventText::onset)
                .stream();
        boolean alike = group.stream().map(EventText::cause).distinct().count() == 1;
        String cause = alike ? first.cause() : t("For example, {0}: {1}", first.name(), first.cause());
        return Stream.concat(Stream.of(first.heading(group.size()) + ".", cause), since)
                        .filter(part -> !part.isEmpty())
                        .collect(Collectors.joining(" "))
                + "\n";
    }

    private static List<String> separated(String separator, Stream<String> pieces) {
        return Streams.mapWithIndex(
                        pieces,
                        (piece, index) -> (index == 0 ? "" : separator)
                                + requireNonNull(piece).strip())
                .toList();
    }
}
