package com.vitrinaengine.accounts;

import com.google.common.collect.Comparators;
import com.vitrinaengine.core.Forbidden;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.NotFound;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.input.Choices;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Json;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The people of a workspace, and their roles. */
public final class Members {
    private final Database database;
    private final Audit audit;

    public record Member(long serial, String id, String email, Role role) {
        public Map<String, @Nullable Object> document() {
            return Json.object("id", id, "email", email, "role", Text.code(role));
        }

        /** Nobody changes themselves, which also keeps the last administrator one; nor anyone above them. */
        public boolean isChangeableBy(Actor actor) {
            return !Objects.equals(actor.account(), serial) && actor.may(role);
        }
    }

    public Members(Database database, Time time) {
        this.database = database;
        audit = new Audit(database, time);
    }

    public List<Member> list(long workspace) {
        return database.read(handle -> list(handle, workspace));
    }

    public Member setRole(Actor actor, String id, Node input) {
        Role role = new Fields(input, "A member", List.of("role"))
                .required("role", word -> Choices.oneOf(Role.class, word), null);
        actor.require(role);
        return database.write(handle -> {
            Member member = changeable(handle, actor, id);
            handle.execute(
                    "UPDATE users SET administrator = ? WHERE serial = ?",
                    role == Role.INSTANCE_ADMIN,
                    member.serial());
            handle.execute(
                    "UPDATE memberships SET role = ? WHERE workspace = ? AND account = ?",
                    Text.code(Comparators.min(role, Role.ADMIN)),
                    actor.workspace(),
                    member.serial());
            if (member.role() == Role.INSTANCE_ADMIN && !Accounts.anyAdministrator(handle)) {
                throw new InvalidInput("The instance needs at least one administrator.");
            }
            audit.record(
                    handle,
                    actor,
                    "member.changed",
                    member.email(),
                    "role: " + Text.code(member.role()) + " → " + Text.code(role));
            return new Member(member.serial(), id, member.email(), role);
        });
    }

    public void remove(Actor actor, String id) {
        database.update(handle -> {
            Member member = changeable(handle, actor, id);
            if (member.role() == Role.INSTANCE_ADMIN) {
                throw new InvalidInput("An instance administrator can enter every workspace. Change their role first.");
            }
            handle.execute(
                    "DELETE FROM memberships WHERE workspace = ? AND account = ?", actor.workspace(), member.serial());
            audit.record(handle, actor, "member.deleted", member.email(), "");
        });
    }

    static void join(Handle handle, User user, long workspace, Role role) {
        handle.execute(
                "INSERT INTO memberships (workspace, account, role) VALUES (?, ?, ?) ON CONFLICT (account, workspace) DO UPDATE SET role = excluded.role",
                workspace,
                user.serial(),
                Text.code(role));
    }

    private static Member changeable(Handle handle, Actor actor, String id) {
        Member member = list(handle, actor.workspace()).stream()
                .filter(candidate -> candidate.id().equals(id))
                .findAny()
                .orElseThrow(() -> new NotFound("member"));
        if (!member.isChangeableBy(actor)) {
            throw new Forbidden("You cannot change your own role, or that of an instance administrator.");
        }
        return member;
    }

    private static List<Member> list(Handle handle, long workspace) {
        return handle.select(
                        "SELECT u.serial, u.id, u.email, u.administrator, m.role FROM memberships m JOIN users u ON u.serial = m.account WHERE m.workspace = ? ORDER BY u.serial",
                        workspace)
                .map((row, context) -> new Member(
                        row.getLong("serial"),
                        row.getString("id"),
                        row.getString("email"),
                        row.getBoolean("administrator") ? Role.INSTANCE_ADMIN : Columns.code(row, "role", Role.class)))
                .list();
    }
}
