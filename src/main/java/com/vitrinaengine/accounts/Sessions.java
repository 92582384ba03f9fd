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

/** Who is logged in. A session holds no rights of its own: they are looked up at every request. */
public final class Sessions {
    public static final Duration LIFETIME = Duration.ofDays(14);

    private final Database database;
    private final Time time;

    /** @param description the browser and address, for telling one's sessions apart */
    public record Browser(InetAddress address, String description) {}

    public record Session(String id, String client, Instant createdAt, boolean current) {}

    public Sessions(Database database, Time time) {
        this.database = database;
        this.time = time;
    }

    /** In the session's workspace, or if they have lost that, in another of theirs. Nobody, if they have none left. */
    public Optional<Actor> actor(String token) {
        return database.read(handle -> handle.select(
                        """
                SELECT u.serial, u.email, u.administrator, w.serial AS workspace, m.role FROM sessions s JOIN users u ON u.serial = s.account
                JOIN workspaces w ON NOT w.closed LEFT JOIN memberships m ON m.account = u.serial AND m.workspace = w.serial
                WHERE s.digest = ? AND s.expires_at > ? AND (u.administrator OR m.role IS NOT NULL)
                ORDER BY w.serial <> s.workspace, w.serial LIMIT 1""", Randoms.digest(token), time.now().toEpochMilli())
                .map((row, context) -> new Actor(
                        row.getString("email"),
                        row.getLong("workspace"),
                        row.getBoolean("administrator") ? Role.INSTANCE_ADMIN : Columns.code(row, "role", Role.class),
                        row.getLong("serial")))
                .findOne());
    }

    public void enter(String token, Workspace workspace) {
        database.update(handle -> handle.execute(
                "UPDATE sessions SET workspace = ? WHERE digest = ?", workspace.serial(), Randoms.digest(token)));
    }

    public List<Session> of(Actor actor, String currentToken) {
        return database.read(handle -> handle.select(
                        "SELECT * FROM sessions WHERE account = ? AND expires_at > ? ORDER BY created_at DESC",
                        actor.account(),
                        time.now().toEpochMilli())
                .map((row, context) -> new Session(
                        row.getString("id"),
                        row.getString("client"),
                        Columns.instant(row, "created_at"),
                        row.getString("digest").equals(Randoms.digest(currentToken))))
                .list());
    }

    public void revoke(Actor actor, String id) {
        if (database.write(handle ->
                        handle.execute("DELETE FROM sessions WHERE account = ? AND id = ?", actor.account(), id))
                == 0) {
            throw new NotFound("session");
        }
    }

    public void end(String token) {
        database.update(handle -> handle.execute("DELETE FROM sessions WHERE digest = ?", Randoms.digest(token)));
    }

    /** Returns its token. */
    String open(Handle handle, User user, long workspace, Browser browser) {
        if (!user.administrator()
                && !handle.select("SELECT EXISTS (SELECT 1 FROM memberships WHERE account = ?)", user.serial())
                        .mapTo(boolean.class)
                        .one()) {
            throw new Forbidden("You are not a member of any workspace. Ask for an invitation.");
        }
        String token = Randoms.token();
        Instant now = time.now();
        handle.execute("DELETE FROM sessions WHERE expires_at < ?", now.toEpochMilli());
        handle.execute(
                "INSERT INTO sessions (digest, id, workspace, account, client, created_at, expires_at) VALUES (?, ?, ?, ?, ?, ?, ?)",
                Randoms.digest(token),
                Randoms.id("ses"),
                workspace,
                user.serial(),
                Columns.text(browser.address()) + " " + Text.clean(browser.description(), 200),
                now.toEpochMilli(),
                now.plus(LIFETIME).toEpochMilli());
        return token;
    }
}
