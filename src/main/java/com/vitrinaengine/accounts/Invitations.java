package com.vitrinaengine.accounts;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.vitrinaengine.core.Forbidden;
import com.vitrinaengine.core.NotFound;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Randoms;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Single-use links that make their holder a member of one workspace under one e-mail address. A link works only while
 * the person who made it is an admin of that workspace.
 */
public record Invitations(Database database, Audit audit, Time time) {
    private static final Duration LIFETIME = Duration.ofDays(7);
    private static final String SELECT =
            "SELECT i.*, w.name FROM invitations i JOIN workspaces w ON w.serial = i.workspace WHERE i.expires_at > ? AND ";

    public record Invitation(
            @JsonIgnore long serial,
            String id,
            @JsonIgnore long workspace,
            @JsonIgnore String workspaceName,
            String email,
            Role role,
            Instant expiresAt,
            @JsonIgnore @Nullable Long owner) {}

    /** @param path the link's path, which is not stored and cannot be shown again */
    public record Created(Invitation invitation, String path) {}

    /** Replaces any earlier invitation of that address. */
    public Created create(Actor actor, Node input) {
        Fields fields = new Fields(input, "An invitation", List.of("email", "role"));
        String email = fields.required("email", Accounts::parseEmail, null);
        Role role = fields.optional("role", Role::parseInWorkspace).orElse(Role.VIEWER);
        String token = Randoms.token();
        return database.write(handle -> {
            handle.execute(
                    "DELETE FROM invitations WHERE expires_at <= ? OR (workspace = ? AND email = ?)",
                    time.now(),
                    actor.workspace(),
                    email);
            handle.execute(
                    "INSERT INTO invitations (id, workspace, digest, email, role, expires_at, owner) VALUES (?, ?, ?, ?, ?, ?, ?)",
                    Randoms.id("inv"),
                    actor.workspace(),
                    Randoms.digest(token),
                    email,
                    Text.code(role),
                    time.now().plus(LIFETIME),
                    actor.account());
            audit.record(handle, actor, "invitation.created", email, Text.code(role));
            return new Created(byToken(handle, token), "/join?token=" + token);
        });
    }

    public List<Invitation> list(long workspace) {
        return database.read(handle -> where(handle, "i.workspace = ? ORDER BY i.serial", workspace));
    }

    /** Returns the address that was invited. */
    public String revoke(Actor actor, String id) {
        return database.write(handle -> {
            String email = handle.select(
                            "DELETE FROM invitations WHERE workspace = ? AND id = ? RETURNING email",
                            actor.workspace(),
                            id)
                    .mapTo(String.class)
                    .findOne()
                    .orElseThrow(() -> new NotFound("invitation"));
            audit.record(handle, actor, "invitation.deleted", email, "");
            return email;
        });
    }

    public Invitation byToken(String token) {
        return database.read(handle -> byToken(handle, token));
    }

    Invitation byToken(Handle handle, String token) {
        return where(handle, "i.digest = ? AND i.role" + Access.IS_READABLE, Randoms.digest(token)).stream()
                .findAny()
                .orElseThrow(() -> new Forbidden(
                        "This invitation has been used, was withdrawn or has expired. Ask for a new one."));
    }

    List<Invitation> forEmail(Handle handle, String email) {
        return where(handle, "i.email = ? AND i.role" + Access.IS_READABLE, email);
    }

    void accept(Handle handle, Invitation invitation, User user) {
        handle.execute("DELETE FROM invitations WHERE serial = ?", invitation.serial());
        Members.join(handle, user, invitation.workspace(), invitation.role(), invitation.owner());
        Actor member = user.in(invitation.workspace(), invitation.role());
        audit.record(handle, member, "member.joined", user.email(), Text.code(invitation.role()));
    }

    private List<Invitation> where(Handle handle, String condition, Object value) {
        return handle.select(SELECT + condition, time.now(), value)
                .map((row, context) -> new Invitation(
                        row.getLong("serial"),
                        row.getString("id"),
                        row.getLong("workspace"),
                        row.getString("name"),
                        row.getString("email"),
                        Access.shownRole(row),
                        Columns.instant(row, "expires_at"),
                        Columns.longOrNull(row, "owner")))
                .list();
    }
}
