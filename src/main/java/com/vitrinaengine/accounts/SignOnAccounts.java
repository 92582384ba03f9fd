package com.vitrinaengine.accounts;

import com.vitrinaengine.core.Forbidden;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.store.Database;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Finds the account of someone whom a sign-on provider has identified. The first time they must show that an account is
 * theirs: by an address that the provider vouches for, by an invitation's link, or by being logged in to it.
 */
public record SignOnAccounts(Database database, Audit audit, Time time) {

    /** Returns a new session's token. Signing on alone never makes a person a member: that takes an invitation. */
    public String logIn(SingleSignOn.Person person, @Nullable String invitationToken, Sessions.Browser browser) {
        return database.write(handle -> {
            Invitations.Invitation invitation =
                    invitationToken == null ? null : invitations().byToken(handle, invitationToken);
            User user = User.where(handle, "sso_subject", person.subject())
                    .orElseGet(() -> link(handle, person, invitation));
            if (invitation != null) {
                invitations().accept(handle, invitation, user);
            }
            if (user.email().equals(person.verifiedEmail())
                    && User.provedOwnerOf(handle, user.email()).orElse(user).serial() == user.serial()) {
                handle.execute("UPDATE users SET proved = TRUE WHERE serial = ?", user.serial());
                invitations()
                        .forEmail(handle, user.email())
                        .forEach(other -> invitations().accept(handle, other, user));
            }
            long workspace = invitation == null ? Workspaces.FIRST : invitation.workspace();
            return new Sessions(database, time).open(handle, user, workspace, Sessions.Proof.SIGN_ON, browser);
        });
    }

    /** Connects a sign-on identity to the account of a person who is logged in and has just given their password. */
    public void connect(Actor actor, SingleSignOn.Person person) {
        database.update(handle -> {
            if (User.where(handle, "sso_subject", person.subject())
                    .filter(user -> !Objects.equals(actor.account(), user.serial()))
                    .isPresent()) {
                throw new Forbidden("That sign-on belongs to another account here.");
            }
            handle.execute("UPDATE users SET sso_subject = ? WHERE serial = ?", person.subject(), actor.account());
            audit.record(handle, actor, "sign_on.connected", actor.name(), "");
        });
    }

    private User link(Handle handle, SingleSignOn.Person person, Invitations.@Nullable Invitation invitation) {
        String email = person.verifiedEmail();
        Optional<User> verified = email == null ? Optional.empty() : byAddress(handle, email);
        User user = verified.orElseGet(() -> {
            if (invitation == null) {
                throw new Forbidden(
                        "Your provider did not vouch for an e-mail address that has an account or an invitation here. Sign on from an invitation's link, or log in with your password and connect single sign-on under Your account.");
            }
            if (User.provedOwnerOf(handle, invitation.email()).isPresent()) {
                throw new Forbidden(
                        "That address has an account. Log in to it, and connect single sign-on under Your account.");
            }
            return User.insert(handle, invitation.email(), null, time.now());
        });
        handle.execute("UPDATE users SET sso_subject = ? WHERE serial = ?", person.subject(), user.serial());
        return user;
    }

    /**
     * Merges the unproved accounts of an address that the provider has verified. Their passwords are cleared, because
     * someone other than the address's owner may have chosen them.
     */
    private Optional<User> byAddress(Handle handle, String email) {
        Optional<User> proved = User.provedOwnerOf(handle, email);
        if (proved.isPresent()) {
            return proved.filter(user -> user.ssoSubject() == null);
        }
        List<User> unproved = User.all(handle, "email = ? AND sso_subject IS NULL AND NOT disabled", email);
        if (unproved.isEmpty()) {
            return invitations().forEmail(handle, email).isEmpty()
                    ? Optional.empty()
                    : Optional.of(User.insert(handle, email, null, time.now()));
        }
        User kept = unproved.get(0);
        unproved.stream().skip(1).forEach(other -> merge(handle, other, kept));
        if (!kept.administrator()) {
            kept.setPassword(handle, null);
            kept.removeCodes(handle);
        }
        return Optional.of(kept);
    }

    private Invitations invitations() {
        return new Invitations(database, audit, time);
    }

    private static void merge(Handle handle, User from, User into) {
        handle.execute("DELETE FROM sessions WHERE account = ?", from.serial());
        Stream.of(
                        "memberships SET account = ? WHERE account",
                        "tokens SET owner = ? WHERE owner",
                        "invitations SET owner = ? WHERE owner",
                        "users SET reset_by = ? WHERE reset_by")
                .forEach(change -> handle.execute("UPDATE " + change + " = ?", into.serial(), from.serial()));
        handle.execute("DELETE FROM users WHERE serial = ?", from.serial());
    }
}
