package com.vitrinaengine.simulation;

import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.collect.TreeMultiset;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Holds that workspace A hears the same, at the same times, whatever workspace B does. */
final class Comparison {
    static final String PROPERTY = "A_HEARS_THE_SAME_WHATEVER_B_DOES";

    private Comparison() {}

    /**
     * Where B takes turns at A's URL or registry, those monitors' outages are seen at other times, which also moves the digests and
     * retries of the channels that fail. Then the witness alone is compared, for the other monitors.
     */
    static void check(Run withB, Run withoutB) {
        Set<String> takingTurns = withB.model.monitors.stream()
                .filter(it -> it.turns > 1 || (it.kind == Kind.DOMAIN && withB.model.registryIsShared))
                .map(it -> it.name)
                .collect(Collectors.toSet());
        Multiset<String> expected = TreeMultiset.create(told(withoutB, takingTurns));
        Multiset<String> actual = TreeMultiset.create(told(withB, takingTurns));
        Property.require(
                actual.equals(expected),
                "%s: only with B %s; only without B %s",
                PROPERTY,
                Multisets.difference(actual, expected),
                Multisets.difference(expected, actual));
        actual.forEach(it -> withB.coverage.count(PROPERTY));
    }

    private static List<String> told(Run run, Set<String> takingTurns) {
        Stream<String> toWitness = run.witness.heard.stream()
                .filter(it -> takingTurns.isEmpty()
                        || !(takingTurns.contains(it.subject()) || it.type().startsWith("channel.")))
                .map(Witness.Heard::toString);
        Stream<String> toChannels = run.team.channels.stream()
                .filter(channel -> takingTurns.isEmpty())
                .flatMap(channel -> channel.accepted.stream()
                        .map(it -> Timeline.clock(it.second()) + " " + channel.name + " "
                                + gist(channel, it.body(), run)));
        return Stream.concat(toWitness, toChannels).toList();
    }

    /** A message without the ids, which are random. */
    private static String gist(Channel channel, JsonNode body, Run run) {
        return switch (channel.type) {
            case PEOPLE -> body.path("title").asString();
            case WEBHOOK ->
                body.path("type").asString() + " " + body.at("/monitor/name").asString("");
            case PAGER ->
                body.path("event_action").asString() + " "
                        + run.model.monitors.stream()
                                .filter(it -> body.path("dedup_key").asString().contains(it.id))
                                .toList();
        };
    }
}
