package com.vitrinaengine.accounts;

import com.vitrinaengine.core.Forbidden;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.NotFound;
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
import org.jspecify.annotations.Nullable;

/** The ways in: the first administrator, passwords, invitations and single sign-on. Each ends in a session's token. */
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

    public Accounts(Database database, Vault vault, Time time) {
        this.database = database;
        this.time = time;
        sessions = new Sessions(database, time);
        invitations = new Invitations(database, time);
        audit = new Audit(database, time);
        setupToken = vault.derive("set-up link");
        perAccount = new Throttle(10, Duration.ofMinutes(10), time);
        perClient = new Throttle(100, Duration.ofMinutes(10), time);
    }

    public static String parseEmail(String text) {
        String email = text.strip().toLowerCase(Locale.ROOT);
        if (!EMAIL.matcher(email).matches()) {
            throw new InvalidInput(Text.quote(text) + " is not an e-mail address.");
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
            if (anyAdministrator(handle) || User.where(handle, "email", email).isPresent()) {
                throw new Forbidden("This instance is already set up, or that address has an account.");
            }
            User user = User.insert(handle, email, hash, true, time.now());
            Members.join(handle, user, Workspaces.FIRST, Role.ADMIN);
            audit.record(handle, user.in(Workspaces.FIRST, Role.ADMIN), "member.joined", email, "");
            return sessions.open(handle, user, Workspaces.FIRST, browser);
        });
    }

    public String logIn(String email, String password, Sessions.Browser browser) {
        User user = authenticate(email, password, browser);
        return database.write(handle -> sessions.open(handle, user, Workspaces.FIRST, browser));
    }

    /**
     * Makes the invited address's account with this password. If it has one already, the password must be its own, unless
     * that person is the one who is logged in.
     */
    public String acceptInvitation(String token, String password, @Nullable Actor loggedIn, Sessions.Browser browser) {
        String email = invitations.byToken(token).email();
        Optional<User> known = database.read(handle -> User.where(handle, "email", email))
                .map(user -> loggedIn != null && Objects.equals(loggedIn.account(), user.serial())
                        ? user
                        : authenticate(email, password, browser));
        String hash = known.isPresent() ? null : Passwords.hash(password);
        return database.write(handle -> {
            Invitations.Invitation invitation = invitations.byToken(handle, token);
            User user = known.orElseGet(() -> User.insert(handle, email, hash, false, time.now()));
            invitations.accept(handle, invitation, user);
            return sessions.open(handle, user, invitation.workspace(), browser);
        });
    }

    /** Whether an invitation's address has an account, which its holder may know since they were given the link. */
    public boolean exists(Invitations.Invitation invitation) {
        return database.read(handle -> User.where(handle, "email", invitation.email()))
                .isPresent();
    }

    /** Single sign-on admits only people who have an account or an invitation; it never makes members by itself. */
    public String signOn(SingleSignOn.Person person, Sessions.Browser browser) {
        return database.write(handle -> {
            String email = person.verifiedEmail();
            List<Invitations.Invitation> invited = email == null ? List.of() : invitations.forEmail(handle, email);
            User user = User.where(handle, "sso_subject", person.subject())
                    .orElseGet(() -> link(handle, person, !invited.isEmpty()));
            invited.stream()
                    .filter(invitation -> invitation.email().equals(user.email()))
                    .forEach(invitation -> invitations.accept(handle, invitation, user));
            return sessions.open(handle, user, Workspaces.FIRST, browser);
        });
    }

    /** Ends all other sessions. */
    public String changePassword(Actor actor, String current, String wanted, Sessions.Browser browser) {
        User user = authenticate(actor.name(), current, browser);
        String hash = Passwords.hash(wanted, "new_password");
        return database.write(handle -> {
            user.setPassword(handle, hash);
            audit.record(handle, actor, "password.changed", user.email(), "");
            return sessions.open(handle, user, actor.workspace(), browser);
        });
    }

    /** Returns the new password, and ends all of that person's sessions. */
    public String resetPassword(Actor actor, String email) {
        String password = Randoms.token().substring(0, 20);
        String hash = Passwords.hash(password);
        database.update(handle -> {
            User.where(handle, "email", email)
                    .orElseThrow(() -> new NotFound("account"))
                    .setPassword(handle, hash);
            audit.recordForInstance(handle, actor, "password.reset", email, "");
        });
        return password;
    }

    private User link(Handle handle, SingleSignOn.Person person, boolean invited) {
        String email = person.verifiedEmail();
        Optional<User> known = email == null ? Optional.empty() : User.where(handle, "email", email);
        if (email == null
                || (known.isEmpty() && !invited)
                || known.map(User::ssoSubject).isPresent()) {
            throw new Forbidden(
                    "Your provider did not vouch for an e-mail address that has an account or an invitation here.");
        }
        User user = known.orElseGet(() -> User.insert(handle, email, null, false, time.now()));
        handle.execute("UPDATE users SET sso_subject = ? WHERE serial = ?", person.subject(), user.serial());
        if (!user.administrator()) {
            // Nobody ever checked that whoever chose the password owns the address; the provider has checked this
            // person.
            user.setPassword(handle, null);
        }
        return user;
    }

    private User authenticate(String typedEmail, String password, Sessions.Browser browser) {
        String email = Text.clean(typedEmail.strip().toLowerCase(Locale.ROOT), 400);
        // Counted by account and client together, so that a stranger cannot lock the owner out.
        String attempt = Throttle.keyOf(browser.address()) + " " + email;
        perAccount.admit(attempt);
        perClient.admit(Throttle.keyOf(browser.address()));
        Optional<User> user = database.read(handle -> User.where(handle, "email", email));
        if (!Passwords.matches(password, user.map(User::passwordHash).orElse(Passwords.NOBODY))) {
            throw new InvalidInput("password", "The e-mail address or the password is wrong.");
        }
        perAccount.forget(attempt);
        return user.orElseThrow();
    }

    static boolean anyAdministrator(Handle handle) {
        return handle.select("SELECT EXISTS (SELECT 1 FROM users WHERE administrator)")
                .mapTo(boolean.class)
                .one();
    }
}
