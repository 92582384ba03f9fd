package com.vitrinaengine.accounts;

import com.vitrinaengine.core.Forbidden;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.Throttle;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Randoms;
import com.vitrinaengine.store.Vault;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The first administrator, logging in and out, and the administrator's API token. */
public final class Accounts {
    public static final Duration SESSION_LIFETIME = Duration.ofDays(14);

    private static final int MIN_TOKEN = 32;
    private static final Pattern EMAIL = Pattern.compile("[^\\s@<>\"\\p{Cc}?&]{1,64}@[^\\s@<>\"\\p{Cc}?&]{1,253}");

    private final Database database;
    private final Time time;
    private final @Nullable String adminTokenDigest;
    private final String setupToken;
    private final Throttle perAccount;
    private final Throttle perClient;

    private record User(long serial, long workspace, String passwordHash) {}

    public Accounts(Database database, Vault vault, Time time, @Nullable String adminToken) {
        if (adminToken != null && adminToken.length() < MIN_TOKEN) {
            throw new InvalidInput("VITRINA_ADMIN_TOKEN must have " + MIN_TOKEN
                    + " characters or more. `openssl rand -hex 32` makes one.");
        }
        this.database = database;
        this.time = time;
        setupToken = vault.derive("set-up link");
        adminTokenDigest = adminToken == null ? null : Randoms.digest(adminToken);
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

    /** The secret of the set-up link, for as long as there is no account. It is the same on every replica. */
    public Optional<String> setupToken() {
        return database.read(Accounts::anyUser) ? Optional.empty() : Optional.of(setupToken);
    }

    public boolean isSetupToken(String token) {
        return setupToken().map(Randoms::digest).equals(Optional.of(Randoms.digest(token)));
    }

    /** Creates the administrator and returns a session for them. */
    public String setUp(String token, String email, String password) {
        if (!isSetupToken(token)) {
            throw new Forbidden("This set-up link is no longer valid.");
        }
        String hash = Passwords.hash(password);
        return database.write(handle -> {
            if (anyUser(handle)) {
                throw new Forbidden("This instance is already set up.");
            }
            long serial = handle.select(
                            "INSERT INTO users (workspace, email, password_hash, administrator, created_at) VALUES (?, ?, ?, TRUE, ?) RETURNING serial",
                            Workspaces.FIRST,
                            email,
                            hash,
                            time.now().toEpochMilli())
                    .mapTo(long.class)
                    .one();
            return openSession(handle, new User(serial, Workspaces.FIRST, hash));
        });
    }

    /** Returns a session's token. */
    public String logIn(String typedEmail, String password, InetAddress client) {
        String email = Text.clean(typedEmail.strip().toLowerCase(Locale.ROOT), 400);
        // Counted by account and client together, so that a stranger cannot lock the owner out.
        String attempt = Throttle.keyOf(client) + " " + email;
        perAccount.admit(attempt);
        perClient.admit(Throttle.keyOf(client));
        Optional<User> user = database.read(handle -> handle.select("SELECT * FROM users WHERE email = ?", email)
                .map((row, context) ->
                        new User(row.getLong("serial"), row.getLong("workspace"), row.getString("password_hash")))
                .findOne());
        if (!Passwords.matches(password, user.map(User::passwordHash).orElse(Passwords.NOBODY))) {
            throw new InvalidInput("password", "The e-mail address or the password is wrong.");
        }
        perAccount.forget(attempt);
        return database.write(handle -> openSession(handle, user.orElseThrow()));
    }

    public void logOut(String session) {
        database.update(handle -> handle.execute("DELETE FROM sessions WHERE digest = ?", Randoms.digest(session)));
    }

    public Optional<Actor> bySession(String session) {
        return database.read(
                handle -> handle.select("""
                SELECT u.email, u.administrator, s.workspace FROM sessions s JOIN users u ON u.serial = s.account
                WHERE s.digest = ? AND s.expires_at > ?""", Randoms.digest(session), time.now().toEpochMilli())
                        .map((row, context) -> new Actor(
                                row.getString("email"), row.getLong("workspace"), row.getBoolean("administrator")))
                        .findOne());
    }

    public Optional<Actor> byToken(String token) {
        return Randoms.digest(token).equals(adminTokenDigest)
                ? Optional.of(new Actor("admin token", Workspaces.FIRST, true))
                : Optional.empty();
    }

    private String openSession(Handle handle, User user) {
        String session = Randoms.token();
        handle.execute("DELETE FROM sessions WHERE expires_at < ?", time.now().toEpochMilli());
        handle.execute(
                "INSERT INTO sessions (digest, workspace, account, expires_at) VALUES (?, ?, ?, ?)",
                Randoms.digest(session),
                user.workspace(),
                user.serial(),
                time.now().plus(SESSION_LIFETIME).toEpochMilli());
        return session;
    }

    private static boolean anyUser(Handle handle) {
        return handle.select("SELECT EXISTS (SELECT 1 FROM users)")
                .mapTo(boolean.class)
                .one();
    }
}
