package com.vitrinaengine.accounts;

import com.fasterxml.jackson.annotation.JsonIgnore;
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
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The people of a workspace, and their roles. */
public record Members(Database database, Audit audit, Time time) {

    public record Member(
            @JsonIgnore long serial,
            String id,
            String email,
            Role role,
            @JsonIgnore @Nullable Long invitedBy) {

        /** Nobody may change their own role, which also protects the last administrator, or that of a higher role. */
        public boolean isChangeableBy(Actor actor) {
            return !Objects.equals(actor.account(), serial) && actor.may(role);
        }
    }

    /**
     * A preview of what removing a member would end.
     *
     * @param invitations the open invitations that the member made, and any to the member's own address
     * @param invited the other members whom this member invited; they stay
     */
    public record Removal(
            Member member, List<Tokens.Token> tokens, List<Invitations.Invitation> invitations, List<Member> invited) {}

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
                    "UPDATE memberships SET role = ? WHERE workspace = ? AND account = ?",
                    Text.code(Comparators.min(role, Role.ADMIN)),
                    actor.workspace(),
                    member.serial());
            if ((role == Role.INSTANCE_ADMIN) != (member.role() == Role.INSTANCE_ADMIN)) {
                Administration.setAdministrator(handle, audit, actor, id, role == Role.INSTANCE_ADMIN);
            }
            Access.endLapsed(handle);
            String difference = "role: " + Text.code(member.role()) + " → " + Text.code(role);
            audit.record(handle, actor, "member.changed", member.email(), difference);
            return new Member(member.serial(), id, member.email(), role, member.invitedBy());
        });
    }

    public Removal removal(Actor actor, String id) {
        List<Invitations.Invitation> open = new Invitations(database, audit, time).list(actor.workspace());
        return database.read(handle -> {
            Member member = removable(handle, actor, id);
            Long serial = member.serial();
            return new Removal(
                    member,
                    Tokens.list(handle, actor).stream()
                            .filter(it -> serial.equals(it.ownerSerial()) && it.actsAs() != null)
                            .toList(),
                    open.stream()
                            .filter(it ->
                                    serial.equals(it.owner()) || it.email().equals(member.email()))
                            .toList(),
                    list(handle, actor.workspace()).stream()
                            .filter(it -> serial.equals(it.invitedBy()) && it.serial() != member.serial())
                            .toList());
        });
    }

    /** @param takenOver the ids of the member's tokens that keep working, with the actor as their new owner */
    public Member remove(Actor actor, String id, Set<String> takenOver) {
        return database.write(handle -> {
            Member member = removable(handle, actor, id);
            takenOver.forEach(token -> Tokens.takeOver(handle, audit, actor, token));
            handle.execute(
                    "DELETE FROM memberships WHERE workspace = ? AND account = ?", actor.workspace(), member.serial());
            handle.execute(
                    "DELETE FROM invitations WHERE workspace = ? AND email = ?", actor.workspace(), member.email());
            Access.endLapsed(handle);
            audit.record(handle, actor, "member.deleted", member.email(), "");
            return member;
        });
    }

    /** An e-mail address has one membership in a workspace, so another account with the same address is removed. */
    static void join(Handle handle, User user, long workspace, Role role, @Nullable Long invitedBy) {
        handle.execute(
                "DELETE FROM memberships WHERE workspace = ? AND account IN (SELECT serial FROM users WHERE email = ?)",
                workspace,
                user.email());
        handle.execute(
                "INSERT INTO memberships (workspace, account, role, invited_by) VALUES (?, ?, ?, ?)",
                workspace,
                user.serial(),
                Text.code(role),
                invitedBy);
        Access.endLapsed(handle);
    }

    private static Member removable(Handle handle, Actor actor, String id) {
        Member member = changeable(handle, actor, id);
        if (member.role() == Role.INSTANCE_ADMIN) {
            throw new InvalidInput("An instance administrator can enter every workspace. Change their role first.");
        }
        return member;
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
                        "SELECT u.serial, u.id, u.email, u.administrator, m.role, m.invited_by FROM memberships m JOIN users u ON u.serial = m.account WHERE m.workspace = ? ORDER BY u.serial",
                        workspace)
                .map((row, context) -> new Member(
                        row.getLong("serial"),
                        row.getString("id"),
                        row.getString("email"),
                        row.getBoolean("administrator") ? Role.INSTANCE_ADMIN : Access.shownRole(row),
                        Columns.longOrNull(row, "invited_by")))
                .list();
    }
}
