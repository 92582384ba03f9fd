package com.vitrinaengine.optout;

import com.vitrinaengine.accounts.Workspaces;
import com.vitrinaengine.alerting.event.EventDetails;
import com.vitrinaengine.alerting.routing.AlertRouter;
import com.vitrinaengine.core.NotFound;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.net.OptOutScope;
import com.vitrinaengine.core.state.EventType;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Page;
import com.vitrinaengine.store.Randoms;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The opt_outs table. */
final class OptOutRows {
    private OptOutRows() {}

    static OptOut insert(
            Handle handle,
            OptOutScope scope,
            @Nullable String note,
            @Nullable String contact,
            Instant now,
            @Nullable Instant appliesAt) {
        String id = Randoms.id("opt");
        handle.execute(
                "INSERT INTO opt_outs (id, host, place, state, note, contact, created_at, applies_at) VALUES (?, ?, ?, 'requested', ?, ?, ?, ?)",
                id,
                scope.host(),
                scope.place(),
                note,
                contact,
                now,
                appliesAt);
        return get(handle, id);
    }

    static void activate(Handle handle, OptOut entry, String by, Instant now) {
        activate(handle, entry, by, false, now);
        closeRequest(handle, entry, "applied", now);
    }

    static void activateUnanswered(Handle handle, OptOut entry, String by, boolean sparesAlerts, Instant now) {
        activate(handle, entry, by, sparesAlerts, now);
        closeRequest(handle, entry, "unanswered", now);
    }

    private static void activate(Handle handle, OptOut entry, String by, boolean sparesAlerts, Instant now) {
        handle.execute(
                "UPDATE opt_outs SET state = 'active', applied_at = ?, applied_by = ?, spares_alerts = ? WHERE serial = ? AND (state = 'requested' OR spares_alerts)",
                now,
                by,
                sparesAlerts,
                entry.serial());
        bumpRevision(handle);
    }

    static void end(Handle handle, OptOut entry, OptOut.Stage stage, OptOut.Decision decision) {
        handle.execute(
                "UPDATE opt_outs SET state = ?, ended_at = ?, ended_by = ?, ended_reason = ? WHERE serial = ?",
                Text.code(stage),
                decision.at(),
                decision.by(),
                decision.reason(),
                entry.serial());
        bumpRevision(handle);
        closeRequest(handle, entry, "declined", decision.at());
    }

    /** Announces that a public request has been dealt with, to the channels that were told of it. */
    private static void closeRequest(Handle handle, OptOut before, String reason, Instant now) {
        if (before.stage() == OptOut.Stage.REQUESTED && before.appliesAt() != null) {
            EventDetails details =
                    new EventDetails.OfOptOut(get(handle, before.id()).document(), reason);
            AlertRouter.announce(handle, Workspaces.FIRST, EventType.OPT_OUT_CLOSED, now, before.id(), details);
        }
    }

    static List<OptOut> active(Handle handle) {
        return where(handle, "state = 'active'");
    }

    static OptOut get(Handle handle, String id) {
        return where(handle, "id = ?", id).stream().findAny().orElseThrow(() -> new NotFound("opt-out"));
    }

    static Optional<OptOut> live(Handle handle, OptOutScope scope) {
        return where(handle, "host = ? AND place = ? AND state IN ('requested', 'active')", scope.host(), scope.place())
                .stream()
                .findAny();
    }

    static List<OptOut> due(Handle handle, Instant now) {
        return where(handle, "state = 'requested' AND applies_at <= ?", now);
    }

    static Page<OptOut> page(Handle handle, Set<OptOut.Stage> stages, @Nullable String cursor) {
        String inStages =
                stages.stream().map(Text::code).sorted().collect(Collectors.joining("', '", "state IN ('", "')"));
        String onePage = inStages + " AND serial < ? ORDER BY serial DESC LIMIT ?";
        return Page.of(
                where(handle, onePage, Page.position(cursor, Long.MAX_VALUE), Page.SIZE + 1),
                handle.select("SELECT COUNT(*) FROM opt_outs WHERE " + inStages)
                        .mapTo(long.class)
                        .one(),
                OptOut::serial);
    }

    private static void bumpRevision(Handle handle) {
        handle.execute("UPDATE instance SET opt_outs_revision = opt_outs_revision + 1");
    }

    private static List<OptOut> where(Handle handle, String condition, Object... values) {
        return handle.select("SELECT * FROM opt_outs WHERE " + condition, values)
                .map((row, context) -> read(row))
                .list();
    }

    private static OptOut read(ResultSet row) throws SQLException {
        Instant applied = Columns.instantOrNull(row, "applied_at");
        Instant ended = Columns.instantOrNull(row, "ended_at");
        return new OptOut(
                row.getLong("serial"),
                row.getString("id"),
                new OptOutScope(row.getString("host"), row.getString("place")),
                Columns.code(row, "state", OptOut.Stage.class),
                row.getString("note"),
                row.getString("contact"),
                Columns.instant(row, "created_at"),
                Columns.instantOrNull(row, "applies_at"),
                row.getBoolean("spares_alerts"),
                applied == null ? null : new OptOut.Decision(applied, row.getString("applied_by"), null),
                ended == null
                        ? null
                        : new OptOut.Decision(ended, row.getString("ended_by"), row.getString("ended_reason")));
    }
}
