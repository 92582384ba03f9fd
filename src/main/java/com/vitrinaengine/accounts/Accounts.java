package com.vitrinaengine.accounts;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.vitrinaengine.core.Forbidden;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.Throttle;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Randoms;
import com.vitrinaengine.store.Vault;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jdbi.v3.core.Handle;

/**
 * Access by password: setting up the first administrator, logging in, accepting invitations and resetting passwords.
 * Any admin can invite any e-mail address and open the link, so several accounts may share an address until one of them
 * proves it.
 */
public final class Accounts {
    private static final Pattern EMAIL = Pattern.compile("[^\\s@<>\"\\p{Cc}?&]{1,64}@[^\\s@<>\"\\p{Cc}?&]{1,253}");

    private final Database database;
    private final Time time;
    private final Sessions sessions;
    private final Invitations invitations;
    private final Audit audit;
    private final String setupToken;
    private final Throttle perAccount;
    private final Throttle perClient;

    public Accounts(Database database, Audit audit, Vault vault, Time time) {
        this.database = database;
        this.time = time;
        sessions = new Sessions(database, time);
        invitations = new Invitations(database, audit, time);
        this.audit = audit;
        setupToken = vault.derive("set-up link");
        perAccount = new Throttle(10, Duration.ofMinutes(10), time);
        perClient = new Throttle(100, Duration.ofMinutes(10), time);
    }

    public static String parseEmail(String text) {
        String email = text.strip().toLowerCase(Locale.ROOT);
        if (!EMAIL.matcher(email).matches()) {
            throw InvalidInput.of("{0} is not an e-mail address.", Text.quote(text));
        }
        return email;
    }

    /** The secret of the set-up link, for as long as there is no administrator. It is the same on every replica. */
    public Optional<String> setupToken() {
        return database.read(Accounts::anyAdministrator) ? Optional.empty() : Optional.of(setupToken);
    }

    public boolean isSetupToken(String token) {
        return setupToken().map(Randoms::digest).equals(Optional.of(Randoms.digest(token)));
    }

    public String setUp(String token, String email, String password, Sessions.Browser browser) {
        if (!isSetupToken(token)) {
            throw new Forbidden("This set-up link is no longer valid.");
        }
        String hash = Passwords.hash(password);
        return database.write(handle -> {
            if (anyAdministrator(handle) || User.provedOwnerOf(handle, email).isPresent()) {
                throw new Forbidden("This instance is already set up, or that address has an account.");
            }
            User user = User.insert(handle, email, hash, time.now());
            handle.execute("UPDATE users SET administrator = TRUE, proved = TRUE WHERE serial = ?", user.serial());
            Members.join(handle, user, Workspaces.FIRST, Role.ADMIN, null);
            audit.record(handle, user.in(Workspaces.FIRST, Role.ADMIN), "member.joined", email, "");
            return sessions.open(handle, user, Workspaces.FIRST, Sessions.Proof.PASSWORD, browser);
        });
    }

    public String logIn(String typedEmail, String password, Sessions.Browser browser) {
        String email = Text.clean(typedEmail.strip().toLowerCase(Locale.ROOT), 400);
        // Accounts without a workspace are tried only if there are no others, so that nobody can slow a log-in down by
        // creating many accounts with the same address.
        List<User> candidates = database.read(handle -> {
            List<User> active = User.all(handle, "email = ? AND " + User.MAY_ENTER, email);
            return active.isEmpty()
                    ? User.where(handle, "email", email).stream().toList()
                    : active;
        });
        User user = match(email, candidates, password, browser).orElseThrow(Accounts::wrongPassword);
        return database.write(
                handle -> sessions.open(handle, user, Workspaces.FIRST, Sessions.Proof.PASSWORD, browser));
    }

    /** Whether the invited address already has an account. The holder of the invitation's link may know this. */
    public enum ExistingAccount {
        NONE,
        UNPROVED,
        PROVED
    }

    public ExistingAccount existingAccount(Invitations.Invitation invitation) {
        List<User> known = database.read(handle -> accountsThatMayAccept(handle, invitation));
        return known.isEmpty()
                ? ExistingAccount.NONE
                : known.get(0).proved() ? ExistingAccount.PROVED : ExistingAccount.UNPROVED;
    }

    /** Whether the person who is logged in may accept the invitation without giving a password. */
    public boolean isFor(Invitations.Invitation invitation, Actor actor) {
        return database.read(handle -> ownAccount(handle, invitation, actor)).isPresent();
    }

    /** Accepts as the person who is logged in, and moves their session into the workspace. */
    public void acceptInvitation(String token, Actor actor, String session) {
        database.update(handle -> {
            Invitations.Invitation invitation = invitations.byToken(handle, token);
            invitations.accept(
                    handle, invitation, ownAccount(handle, invitation, actor).orElseThrow(Accounts::wrongPassword));
            Sessions.enter(handle, session, invitation.workspace());
        });
    }

    /**
     * Accepts with the invited address's account that has this password. If no account has it, a new account is
     * created, because the earlier ones may not belong to the address's owner. That is refused once an account has
     * proved the address.
     *
     * @param existing whether the person says that they have an account
     */
    public String acceptInvitation(String token, String password, boolean existing, Sessions.Browser browser) {
        Invitations.Invitation invited = invitations.byToken(token);
        List<User> candidates = database.read(handle -> accountsThatMayAccept(handle, invited));
        Optional<User> known =
                candidates.isEmpty() ? Optional.empty() : match(invited.email(), candidates, password, browser);
        if (known.isEmpty() && (existing || candidates.stream().anyMatch(User::proved))) {
            throw wrongPassword();
        }
        String hash = known.isPresent() ? null : Passwords.hash(password);
        return database.write(handle -> {
            Invitations.Invitation invitation = invitations.byToken(handle, token);
            User user = known.orElseGet(() -> User.insert(handle, invitation.email(), hash, time.now()));
            invitations.accept(handle, invitation, user);
            return sessions.open(handle, user, invitation.workspace(), Sessions.Proof.PASSWORD, browser);
        });
    }

    /** Changes the password, ends all sessions, and returns the token of a new session. */
    public String changePassword(Actor actor, String current, String wanted, Sessions.Browser browser) {
        User user = verifyPassword(actor, current, browser);
        String hash = Passwords.hash(wanted, "new_password");
        return database.write(handle -> {
            user.setPassword(handle, hash);
            audit.record(handle, actor, "password.changed", user.email(), "");
            // The replaced session had already passed the one-time code, if the account has codes.
            return sessions.open(handle, user, actor.workspace(), Sessions.Proof.CODE, browser);
        });
    }

    /** The address of the account that a reset link is for. */
    public String emailToReset(String token) {
        return database.read(handle -> userOfResetLink(handle, token)).email();
    }

    /** Sets the password and invalidates the reset link. The new session must still pass any one-time code. */
    public String resetPassword(String token, String password, Sessions.Browser browser) {
        emailToReset(token);
        String hash = Passwords.hash(password);
        return database.write(handle -> {
            User user = userOfResetLink(handle, token);
            user.setPassword(handle, hash);
            audit.record(handle, user.in(Workspaces.FIRST, Role.VIEWER), "password.reset", user.email(), "");
            return sessions.open(handle, user, Workspaces.FIRST, Sessions.Proof.PASSWORD, browser);
        });
    }

    /** Guards changes to how a person logs in, which a stolen session must not be enough for. */
    public void requirePassword(Actor actor, String password, Sessions.Browser browser) {
        verifyPassword(actor, password, browser);
    }

    private User verifyPassword(Actor actor, String password, Sessions.Browser browser) {
        List<User> own = database.read(handle -> User.all(handle, "serial = ?", requireNonNull(actor.account())));
        return match(actor.name(), own, password, browser).orElseThrow(Accounts::wrongPassword);
    }

    private User userOfResetLink(Handle handle, String token) {
        return User.all(handle, "reset_digest = ? AND reset_expires_at > ?", Randoms.digest(token), time.now()).stream()
                .findAny()
                .orElseThrow(() ->
                        new Forbidden("This link has been used, was replaced or has expired. Ask for a new one."));
    }

    private static Optional<User> ownAccount(Handle handle, Invitations.Invitation invitation, Actor actor) {
        return accountsThatMayAccept(handle, invitation).stream()
                .filter(user -> Objects.equals(actor.account(), user.serial()))
                .findAny();
    }

    private static List<User> accountsThatMayAccept(Handle handle, Invitations.Invitation invitation) {
        return User.provedOwnerOf(handle, invitation.email())
                .map(List::of)
                .orElseGet(() -> User.all(handle, "email = ? AND " + User.MAY_ENTER, invitation.email()));
    }

    private Optional<User> match(String email, List<User> candidates, String password, Sessions.Browser browser) {
        // Counted by address and client together, so that a stranger cannot lock the owner out.
        String attempt = Throttle.keyOf(browser.address()) + " " + email;
        perAccount.admit(attempt);
        perClient.admit(Throttle.keyOf(browser.address()));
        if (candidates.isEmpty()) {
            Passwords.matches(password, Passwords.NOBODY);
        }
        Optional<User> user = candidates.stream()
                .filter(it -> Passwords.matches(password, requireNonNullElse(it.passwordHash(), Passwords.NOBODY)))
                .findFirst();
        // Logging in to one account of an address must not buy more guesses at another.
        if (user.isPresent()
                && database.read(handle -> User.all(handle, "email = ?", email)).size() == 1) {
            perAccount.forget(attempt);
        }
        return user;
    }

    private static InvalidInput wrongPassword() {
        return new InvalidInput("password", "The e-mail address or the password is wrong.");
    }

    static boolean anyAdministrator(Handle handle) {
        return handle.select("SELECT EXISTS (SELECT 1 FROM users WHERE administrator AND NOT disabled)")
                .mapTo(boolean.class)
                .one();
    }
}
