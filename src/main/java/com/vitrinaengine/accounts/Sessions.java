package com.vitrinaengine.accounts;

import com.vitrinaengine.core.Forbidden;
import com.vitrinaengine.core.NotFound;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Randoms;
import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jspecify.annotations.Nullable;

/** Log-in sessions. A session holds no rights of its own: the person's role is looked up at every request. */
public record Sessions(Database database, Time time) {
    public static final Duration LIFETIME = Duration.ofDays(14);
    private static final Duration CODE_WITHIN = Duration.ofMinutes(10);

    /** @param description the browser and address, for telling one's sessions apart */
    public record Browser(InetAddress address, String description) {}

    public record Session(String id, String client, Instant createdAt, boolean current) {}

    /** How the person authenticated. A sign-on provider asks for its own second factor. */
    enum Proof {
        PASSWORD,
        CODE,
        SIGN_ON
    }

    /** The step that a person must complete before their session can be used for anything else. */
    public enum NextStep {
        NONE,
        ENTER_CODE,
        SET_UP_CODES
    }

    public record Login(Actor actor, NextStep next) {}

    /**
     * The session's person, in the session's workspace or, if they have lost that membership, in another of theirs.
     * Empty if they have no workspace left.
     */
    public Optional<Login> find(String token) {
        return find(token, null);
    }

    /** The session's person in the workspace with this id, with their role there. Empty unless they may enter it. */
    public Optional<Login> findIn(String token, String workspaceId) {
        return find(token, Text.clean(workspaceId, 100));
    }

    private Optional<Login> find(String token, @Nullable String workspaceId) {
        return database.read(handle -> handle.createQuery("""
            SELECT u.serial, u.email, u.administrator, w.serial AS workspace, m.role,
              CASE WHEN s.proof = 'sign_on' THEN 'none'
                WHEN u.sealed_totp IS NOT NULL THEN CASE WHEN s.proof = 'code' THEN 'none' ELSE 'enter_code' END
                WHEN (SELECT require_codes FROM instance) THEN 'set_up_codes' ELSE 'none' END AS step
            FROM sessions s JOIN users u ON u.serial = s.account
            JOIN workspaces w ON NOT w.closed LEFT JOIN memberships m ON m.account = u.serial AND m.workspace = w.serial
            WHERE s.digest = :digest AND s.expires_at > :now AND NOT u.disabled AND (u.administrator OR m.role%s)
              AND (s.proof <> 'password' OR u.sealed_totp IS NULL OR s.created_at > :recent) AND w.id = COALESCE(:workspace, w.id)
            ORDER BY w.serial <> s.workspace, w.serial LIMIT 1""".formatted(Access.IS_READABLE))
                .bind("digest", Randoms.digest(token))
                .bind("now", time.now())
                .bindByType("workspace", workspaceId, String.class)
                .bind("recent", time.now().minus(CODE_WITHIN))
                .map((row, context) -> new Login(
                        new Actor(
                                row.getString("email"),
                                row.getLong("workspace"),
                                row.getBoolean("administrator")
                                        ? Role.INSTANCE_ADMIN
                                        : Columns.code(row, "role", Role.class),
                                row.getLong("serial")),
                        Columns.code(row, "step", NextStep.class)))
                .findOne());
    }

    /** Empty unless the session has completed every step of the log-in. */
    public Optional<Actor> actor(String token) {
        return find(token).filter(login -> login.next() == NextStep.NONE).map(Login::actor);
    }

    public void enter(String token, Workspace workspace) {
        database.update(handle -> enter(handle, token, workspace.serial()));
    }

    static void enter(Handle handle, String token, long workspace) {
        handle.execute("UPDATE sessions SET workspace = ? WHERE digest = ?", workspace, Randoms.digest(token));
    }

    public List<Session> of(Actor actor, String currentToken) {
        return database.read(handle -> handle.select(
                        "SELECT *, digest = ? AS \"current\" FROM sessions WHERE account = ? AND expires_at > ? ORDER BY created_at DESC",
                        Randoms.digest(currentToken),
                        actor.account(),
                        time.now())
                .map(ConstructorMapper.of(Session.class))
                .list());
    }

    public void revoke(Actor actor, String id) {
        String delete = "DELETE FROM sessions WHERE account = ? AND id = ?";
        if (database.write(handle -> handle.execute(delete, actor.account(), id)) == 0) {
            throw new NotFound("session");
        }
    }

    public void end(String token) {
        database.update(handle -> handle.execute("DELETE FROM sessions WHERE digest = ?", Randoms.digest(token)));
    }

    /** Opens a session and returns its token. */
    String open(Handle handle, User user, long workspace, Proof proof, Browser browser) {
        if (user.disabled()) {
            throw new Forbidden("This account has been disabled. Ask an administrator.");
        }
        if (User.all(handle, "serial = ? AND " + User.MAY_ENTER, user.serial()).isEmpty()) {
            throw new Forbidden("You are not a member of any workspace. Ask for an invitation.");
        }
        String token = Randoms.token();
        Instant now = time.now();
        handle.execute("DELETE FROM sessions WHERE expires_at < ? AND account = ?", now, user.serial());
        handle.execute(
                "INSERT INTO sessions (digest, id, workspace, account, proof, client, created_at, expires_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                Randoms.digest(token),
                Randoms.id("ses"),
                workspace,
                user.serial(),
                Text.code(proof),
                Columns.text(browser.address()) + " " + Text.clean(browser.description(), 200),
                now,
                now.plus(LIFETIME));
        return token;
    }

    static void noteCode(Handle handle, String token) {
        handle.execute("UPDATE sessions SET proof = 'code' WHERE digest = ?", Randoms.digest(token));
    }
}
