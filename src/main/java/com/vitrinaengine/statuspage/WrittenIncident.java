package com.vitrinaengine.statuspage;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.vitrinaengine.core.NotFound;
import com.vitrinaengine.core.state.DeclaredSpan;
import com.vitrinaengine.core.state.Period;
import com.vitrinaengine.core.state.Severity;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An incident that the team has written, on one page or several.
 *
 * @param pages by serial, each with the last mailing about this incident to its subscribers
 * @param updates oldest first, and at least one
 */
public record WrittenIncident(
        String id,
        String title,
        PublicIncident.Impact impact,
        @Nullable Instant editedAt,
        Map<Long, Optional<Mailing>> pages,
        List<Update> updates) {
    /** An open incident covers outages that begin this soon after its latest update, so a forgotten one hides none. */
    private static final Duration COVERS_AHEAD = Duration.ofHours(1);

    /** @param subscribedBy the mail went to the subscribers who had confirmed by then */
    public record Mailing(Instant subscribedBy, boolean includedResolution) {}

    /** @param services the severity by monitor id, which holds until the next update */
    public record Update(
            String id,
            Instant at,
            PublicIncident.Stage stage,
            String message,
            Map<String, Severity> services,
            @Nullable Instant editedAt) {
        boolean resolves() {
            return stage == PublicIncident.Stage.RESOLVED;
        }
    }

    public Update latest() {
        return updates.get(updates.size() - 1);
    }

    public Instant startedAt() {
        return updates.get(0).at();
    }

    /** A note that follows the resolution does not move it. */
    public @Nullable Instant resolvedAt() {
        return Lists.reverse(updates).stream()
                .takeWhile(Update::resolves)
                .map(Update::at)
                .min(Comparator.naturalOrder())
                .orElse(null);
    }

    public Update update(String updateId) {
        return updates.stream()
                .filter(it -> it.id().equals(updateId))
                .findAny()
                .orElseThrow(() -> new NotFound("update"));
    }

    /** The ids of the monitors that any update names. */
    public Set<String> monitors() {
        return updates.stream().flatMap(it -> it.services().keySet().stream()).collect(Collectors.toSet());
    }

    /** Whether an outage of a monitor is what this incident is about. */
    boolean covers(String monitor, Period outage) {
        return outage.from()
                        .isBefore(requireNonNullElse(resolvedAt(), latest().at().plus(COVERS_AHEAD)))
                && outage.to().isAfter(startedAt())
                && updates.stream().anyMatch(it -> it.services().containsKey(monitor));
    }

    /** The spans that the updates declare, by monitor id. Adjacent spans of one severity are joined. */
    ListMultimap<String, DeclaredSpan> spans() {
        ListMultimap<String, DeclaredSpan> spans = ArrayListMultimap.create();
        for (int i = 0; i < updates.size(); i++) {
            Update update = updates.get(i);
            Instant end = i + 1 < updates.size() ? updates.get(i + 1).at() : DeclaredSpan.OPEN;
            if (update.resolves() || !end.isAfter(update.at())) {
                continue;
            }
            update.services().forEach((monitor, severity) -> {
                if (severity != Severity.AS_CHECKED) {
                    extend(spans.get(monitor), severity, update.at(), end);
                }
            });
        }
        return spans;
    }

    private static void extend(List<DeclaredSpan> spans, Severity severity, Instant from, Instant to) {
        DeclaredSpan last = Iterables.getLast(spans, null);
        boolean continues = last != null
                && last.severity() == severity
                && last.period().to().equals(from);
        Instant start = continues ? spans.remove(spans.size() - 1).period().from() : from;
        spans.add(new DeclaredSpan(severity, new Period(start, to)));
    }

    WrittenIncident onPages(Set<Long> serials) {
        Map<Long, Optional<Mailing>> chosen = Maps.toMap(serials, page -> pages.getOrDefault(page, Optional.empty()));
        return new WrittenIncident(id, title, impact, editedAt, chosen, updates);
    }

    WrittenIncident revised(
            String title, PublicIncident.Impact impact, @Nullable Instant editedAt, List<Update> updates) {
        return new WrittenIncident(id, title, impact, editedAt, pages, updates);
    }
}
