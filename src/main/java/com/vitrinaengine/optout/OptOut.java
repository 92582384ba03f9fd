package com.vitrinaengine.optout;

import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.net.OptOutDocument;
import com.vitrinaengine.core.net.OptOutScope;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One opt-out and what was decided about it.
 *
 * @param contact how to reach the person who asked, if they gave a contact
 * @param appliesAt when the request takes effect if nobody answers it
 * @param sparesAlerts whether the operator's own channels may still send to this scope, because the opt-out took effect
 *     unanswered
 */
public record OptOut(
        long serial,
        String id,
        OptOutScope scope,
        Stage stage,
        @Nullable String note,
        @Nullable String contact,
        Instant createdAt,
        @Nullable Instant appliesAt,
        boolean sparesAlerts,
        @Nullable Decision applied,
        @Nullable Decision ended) {

    /** The stages in which an opt-out is in force, or will be unless it is declined. */
    public static final Set<Stage> LIVE = Set.of(Stage.REQUESTED, Stage.ACTIVE);

    public enum Stage {
        REQUESTED,
        ACTIVE,
        DECLINED,
        REMOVED
    }

    public record Decision(Instant at, String by, @Nullable String reason) {}

    /** The shape that the API, the command line and webhooks share. */
    public OptOutDocument document() {
        return new OptOutDocument(
                id,
                scope.host(),
                scope.wholeHost() ? null : scope.toString(),
                Text.code(stage),
                note,
                contact,
                createdAt,
                stage == Stage.REQUESTED ? appliesAt : null,
                applied == null ? null : applied.at(),
                applied == null ? null : applied.by(),
                sparesAlerts,
                ended == null ? null : ended.at(),
                ended == null ? null : ended.by(),
                ended == null ? null : ended.reason());
    }
}
