package com.vitrinaengine.simulation;

import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.collect.TreeMultiset;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Holds that workspace A hears the same, at the same times, whatever workspace B does. */
final class Comparison {
    static final String PROPERTY = "A_HEARS_THE_SAME_WHATEVER_B_DOES";

    private Comparison() {}

    /**
     * Where B takes turns at A's URL or registry, those monitors' outages are seen at other times. And with B's writes, a
     * full disk may be noticed a round sooner. Either moves the digests and retries of the channels that fail, so then the
     * witness alone is compared, for the other monitors.
     */
    static void check(Run withB, Run withoutB) {
        Set<String> takingTurns = withB.model.monitors.stream()
                .filter(it -> it.turns > 1 || (it.kind == Kind.DOMAIN && withB.model.registryIsShared))
                .map(it -> it.name)
                .collect(Collectors.toSet());
        boolean inFull = takingTurns.isEmpty()
                && withB.witness.secondsOf("instance.failing").equals(withoutB.witness.secondsOf("instance.failing"));
        Function<Run, Multiset<String>> told = run -> (inFull ? everything(run) : toWitness(run, takingTurns))
                .collect(Collectors.toCollection(TreeMultiset::create));
        Multiset<String> expected = told.apply(withoutB);
        Multiset<String> actual = told.apply(withB);
        Property.require(
                actual.equals(expected),
                "%s: only with B %s; only without B %s",
                PROPERTY,
                Multisets.difference(actual, expected),
                Multisets.difference(expected, actual));
        actual.forEach(it -> withB.coverage.count(inFull ? PROPERTY : PROPERTY + ", but for turns"));
    }

    private static Stream<String> toWitness(Run run, Set<String> leftOut) {
        return run.witness.heard.stream()
                .filter(it -> it.type().startsWith("monitor.") && !leftOut.contains(it.subject()))
                .map(Witness.Heard::toString);
    }

    private static Stream<String> everything(Run run) {
        Stream<String> toChannels = run.team.channels.stream()
                .flatMap(channel -> channel.accepted.stream()
                        .map(it -> Timeline.clock(it.second()) + " " + channel.name + " "
                                + gist(channel, it.body(), run)));
        return Stream.concat(run.witness.heard.stream().map(Witness.Heard::toString), toChannels);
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
