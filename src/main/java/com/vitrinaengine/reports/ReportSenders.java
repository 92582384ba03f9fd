package com.vitrinaengine.reports;

import com.google.common.base.Strings;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.accounts.Audit;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.statuspage.Logo;
import com.vitrinaengine.store.Database;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/** The name and the logo under which a workspace's reports are issued. */
public record ReportSenders(Database database, Audit audit) {
    /** @param shared whether workspaces without a sender of their own use this one */
    public record Sender(
            @Nullable String name, boolean shared, @Nullable Logo logo) {
        static final Sender NONE = new Sender(null, false, null);
    }

    /** The workspace's own sender, whether or not another is shared. */
    public Sender get(long workspace) {
        return database.read(handle -> ofWorkspace(handle, workspace));
    }

    /** The workspace's own sender, or else the shared sender. */
    public Sender inEffect(long workspace) {
        return database.read(handle -> of(handle, workspace));
    }

    static Sender of(Handle handle, long workspace) {
        return first(handle.select(
                "SELECT * FROM report_senders WHERE (name IS NOT NULL OR logo IS NOT NULL) AND (workspace = ? OR shared) ORDER BY workspace = ? DESC LIMIT 1",
                workspace,
                workspace));
    }

    public Sender edit(Actor actor, Node changes) {
        Fields fields = new Fields(changes, "A sender", List.of("name", "shared"));
        return change(actor, (handle, before) -> {
            boolean shared = fields.value("shared", Fields::flag, before.shared(), false);
            if (shared) {
                actor.requireAdministrator();
                handle.execute("UPDATE report_senders SET shared = FALSE");
            }
            return new Sender(fields.valueOrNull("name", Fields::name, before.name()), shared, before.logo());
        });
    }

    /** @param logo null to remove it */
    public void setLogo(Actor actor, @Nullable Logo logo) {
        change(actor, (handle, before) -> new Sender(before.name(), before.shared(), logo));
    }

    @CanIgnoreReturnValue
    private Sender change(Actor actor, BiFunction<Handle, Sender, Sender> edit) {
        return database.write(handle -> {
            Sender before = ofWorkspace(handle, actor.workspace());
            // A shared sender is on other workspaces' reports too.
            if (before.shared()) {
                actor.requireAdministrator();
            }
            Sender after = edit.apply(handle, before);
            Logo logo = after.logo();
            handle.execute("DELETE FROM report_senders WHERE workspace = ?", actor.workspace());
            handle.createUpdate(
                            "INSERT INTO report_senders (workspace, name, shared, logo_type, logo) VALUES (?, ?, ?, ?, ?)")
                    .bind(0, actor.workspace())
                    .bind(1, after.name())
                    .bind(2, after.shared())
                    .bind(3, logo == null ? null : logo.type())
                    .bindByType(4, logo == null ? null : logo.content(), byte[].class)
                    .execute();
            String detail = Objects.equals(logo, before.logo()) ? "" : "logo";
            audit.record(handle, actor, "report_sender.changed", Strings.nullToEmpty(after.name()), detail);
            return after;
        });
    }

    private static Sender ofWorkspace(Handle handle, long workspace) {
        return first(handle.select("SELECT * FROM report_senders WHERE workspace = ?", workspace));
    }

    private static Sender first(Query query) {
        return query.map((row, context) -> new Sender(
                        row.getString("name"),
                        row.getBoolean("shared"),
                        row.getString("logo_type") == null
                                ? null
                                : new Logo(row.getString("logo_type"), row.getBytes("logo"))))
                .findOne()
                .orElse(Sender.NONE);
    }
}
