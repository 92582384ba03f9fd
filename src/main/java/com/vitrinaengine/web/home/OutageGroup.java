package com.vitrinaengine.web.home;

import static com.vitrinaengine.text.Words.t;

import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.monitors.MonitorWithStatus;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Monitors that are down together, and what they share.
 *
 * @param parameter the filter parameter of the monitor list that finds the group; null for a single monitor
 * @param monitors newest first
 */
public record OutageGroup(@Nullable String parameter, String value, List<MonitorWithStatus> monitors) {
    private static final int SMALLEST = 3;

    /** Up to this many monitors that are down are listed one by one. */
    private static final int UNGROUPED = 5;

    /**
     * Takes the largest group first. On a tie, a shared address beats a tag and a tag beats a reason, as the better
     * clue.
     *
     * @param down newest first, as the groups will be
     */
    static List<OutageGroup> of(List<MonitorWithStatus> down) {
        List<OutageGroup> groups = new ArrayList<>();
        List<MonitorWithStatus> left = new ArrayList<>(down);
        while (down.size() > UNGROUPED) {
            OutageGroup largest = Streams.concat(
                            sharing(
                                    left,
                                    "address",
                                    it -> Stream.ofNullable(
                                            it.status().latest().detail().failedAddress())),
                            sharing(left, "tag", it -> it.monitor().spec().tags().stream()),
                            sharing(left, "reason", OutageGroup::reason))
                    .reduce((best, next) -> next.monitors.size() > best.monitors.size() ? next : best)
                    .orElse(null);
            if (largest == null) {
                break;
            }
            groups.add(largest);
            Set<MonitorWithStatus> taken = Sets.newIdentityHashSet();
            taken.addAll(largest.monitors);
            left.removeIf(taken::contains);
        }
        left.forEach(it -> groups.add(new OutageGroup(null, "", List.of(it))));
        groups.sort(Comparator.comparing(OutageGroup::newest).reversed());
        return groups;
    }

    public String title() {
        int count = monitors.size();
        return "address".equals(parameter)
                ? t("{0} monitors fail at {1}", count, value)
                : "tag".equals(parameter)
                        ? t("{0} monitors tagged {1} are down", count, value)
                        : t("{0} monitors fail in the same way", count);
    }

    public Instant newest() {
        return monitors.get(0).status().monitorState().health().since();
    }

    private static Stream<String> reason(MonitorWithStatus monitor) {
        return Stream.ofNullable(monitor.status().monitorState().health().reason())
                .map(Text::code);
    }

    private static Stream<OutageGroup> sharing(
            List<MonitorWithStatus> monitors, String parameter, Function<MonitorWithStatus, Stream<String>> values) {
        Map<String, List<MonitorWithStatus>> groups = new LinkedHashMap<>();
        monitors.forEach(it -> values.apply(it)
                .forEach(value ->
                        groups.computeIfAbsent(value, any -> new ArrayList<>()).add(it)));
        return groups.entrySet().stream()
                .filter(it -> it.getValue().size() >= SMALLEST)
                .map(it -> new OutageGroup(parameter, it.getKey(), it.getValue()));
    }
}
