package com.vitrinaengine.accounts;

import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.NotFound;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Randoms;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** API tokens. Each has one role in one workspace, and only its digest is kept. */
public final class Tokens {
    private static final int MIN_ADMIN_TOKEN = 32;

    private final Database database;
    private final Time time;
    private final Audit audit;
    private final @Nullable String adminDigest;

    public record Token(long serial, String id, String name, Role role, Instant createdAt, String createdBy) {
        public Map<String, @Nullable Object> document() {
            return Json.object(
                    "id", id, "name", name, "role", Text.code(role), "created_at", createdAt, "created_by", createdBy);
        }
    }

    /** @param secret shown this once */
    public record Created(Token token, String secret) {}

    /** @param adminToken the value of VITRINA_ADMIN_TOKEN */
    public Tokens(Database database, Time time, @Nullable String adminToken) {
        if (adminToken != null && adminToken.length() < MIN_ADMIN_TOKEN) {
            throw new InvalidInput("VITRINA_ADMIN_TOKEN must have " + MIN_ADMIN_TOKEN
                    + " characters or more. `openssl rand -hex 32` makes one.");
        }
        this.database = database;
        this.time = time;
        audit = new Audit(database, time);
        adminDigest = adminToken == null ? null : Randoms.digest(adminToken);
    }

    public Optional<Actor> actor(String secret) {
        String digest = Randoms.digest(secret);
        return digest.equals(adminDigest)
                ? Optional.of(Actor.operator("admin token"))
                : database.read(handle -> handle.select("SELECT * FROM tokens WHERE digest = ?", digest)
                        .map((row, context) -> new Actor(
                                row.getString("name") + " (token)",
                                row.getLong("workspace"),
                                Columns.code(row, "role", Role.class),
                                null))
                        .findOne());
    }

    public Created create(Actor actor, Node input) {
        Fields fields = new Fields(input, "A token", List.of("name", "role"));
        String name = fields.required("name", Fields::name, null);
        Role role = fields.optional("role", Role::parseInWorkspace).orElse(Role.VIEWER);
        String secret = "vit_" + Randoms.token();
        return database.write(handle -> {
            audit.record(handle, actor, "token.created", name, Text.code(role));
            return new Created(
                    handle.select(
                                    "INSERT INTO tokens (id, workspace, digest, name, role, created_at, created_by) VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING *",
                                    Randoms.id("tok"),
                                    actor.workspace(),
                                    Randoms.digest(secret),
                                    name,
                                    Text.code(role),
                                    time.now().toEpochMilli(),
                                    actor.name())
                            .map((row, context) -> read(row))
                            .one(),
                    secret);
        });
    }

    public List<Token> list(long workspace) {
        return database.read(
                handle -> handle.select("SELECT * FROM tokens WHERE workspace = ? ORDER BY serial", workspace)
                        .map((row, context) -> read(row))
                        .list());
    }

    public void revoke(Actor actor, String id) {
        database.update(handle -> audit.record(
                handle,
                actor,
                "token.deleted",
                handle.select("DELETE FROM tokens WHERE workspace = ? AND id = ? RETURNING name", actor.workspace(), id)
                        .mapTo(String.class)
                        .findOne()
                        .orElseThrow(() -> new NotFound("token")),
                ""));
    }

    private static Token read(ResultSet row) throws SQLException {
        return new Token(
                row.getLong("serial"),
                row.getString("id"),
                row.getString("name"),
                Columns.code(row, "role", Role.class),
                Columns.instant(row, "created_at"),
                row.getString("created_by"));
    }
}
