package com.vitrinaengine.statuspage;

import static com.vitrinaengine.text.Words.t;

import com.google.common.collect.Comparators;
import com.vitrinaengine.core.state.Severity;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An incident as one page shows it: written by the team, or found by the checks.
 *
 * @param path of its own page, under the status page's address
 * @param aliases the public ids of its outages, to which older links may point
 * @param services the keys of the affected services
 * @param updates newest first, and at least one
 */
public record PublicIncident(
        String id,
        String path,
        Set<String> aliases,
        boolean written,
        String title,
        Impact impact,
        Set<String> services,
        @Nullable Instant resolvedAt,
        @Nullable Instant editedAt,
        List<Update> updates) {
    /** From the least to the worst, under Statuspage's names. */
    public enum Impact {
        NONE(Severity.AS_CHECKED),
        MINOR(Severity.DEGRADED),
        MAJOR(Severity.PARTIAL_OUTAGE),
        CRITICAL(Severity.MAJOR_OUTAGE);

        /** The severity of an affected service for which none is given. */
        final Severity severity;

        Impact(Severity severity) {
            this.severity = severity;
        }

        public String word() {
            return this == NONE ? t("No impact") : Level.of(this).headline();
        }
    }

    public enum Stage {
        INVESTIGATING,
        IDENTIFIED,
        MONITORING,
        RESOLVED;

        public String word() {
            return switch (this) {
                case INVESTIGATING -> t("Investigating");
                case IDENTIFIED -> t("Identified");
                case MONITORING -> t("Monitoring");
                case RESOLVED -> t("Resolved");
            };
        }
    }

    /** @param message in Markdown */
    public record Update(
            String id,
            Instant at,
            Stage stage,
            String message,
            @Nullable Instant editedAt) {
        public Instant changedAt() {
            return editedAt == null ? at : Comparators.max(at, editedAt);
        }
    }

    public Update latest() {
        return updates.get(0);
    }

    public Instant startedAt() {
        return updates.get(updates.size() - 1).at();
    }

    /** When the incident or any of its updates last changed. */
    public Instant changedAt() {
        return Stream.concat(Stream.ofNullable(editedAt), updates.stream().map(Update::changedAt))
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }
}
