package com.vitrinaengine.accounts;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.google.common.base.Strings;
import com.google.common.collect.Comparators;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.NotFound;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Randoms;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** API tokens. Each has one role in one workspace, at most that of its owner, and only its digest is kept. */
public final class Tokens {
    private static final int MIN_OPERATOR_TOKEN = 32;
    private static final int MAX_PER_PERSON = 200;

    private final Database database;
    private final Time time;
    private final Audit audit;
    private final @Nullable String adminDigest;
    private final @Nullable String scrapeDigest;

    /**
     * @param ownerSerial the owning account, with {@code owner} as its address; null if the admin token made this token
     */
    public record Token(
            @JsonIgnore long serial,
            String id,
            @JsonIgnore long workspace,
            String name,
            Role role,
            Instant createdAt,
            String createdBy,
            @JsonIgnore @Nullable Long ownerSerial,

            @JsonPropertyDescription("The address of the person behind it.") @Nullable
            String owner,

            @JsonPropertyDescription("Its role now, which is at most its owner's; null once it has stopped.") @Nullable
            Role actsAs) {

        public boolean isOwnedBy(Actor actor) {
            return Objects.equals(ownerSerial, actor.account());
        }

        private Optional<Actor> actor() {
            String shown = name + (owner == null ? " (token)" : " (token of " + owner + ")");
            return Optional.ofNullable(actsAs).map(it -> new Actor(shown, workspace, it, ownerSerial));
        }
    }

    /** @param secret is not stored, and cannot be shown again */
    public record Created(Token token, String secret) {}

    /** @param variables looks up an environment variable */
    public Tokens(Database database, Audit audit, Time time, Function<String, @Nullable String> variables) {
        this.database = database;
        this.time = time;
        this.audit = audit;
        adminDigest = digestOf("VITRINA_ADMIN_TOKEN", variables);
        scrapeDigest = digestOf("VITRINA_SCRAPE_TOKEN", variables);
        if (scrapeDigest != null && scrapeDigest.equals(adminDigest)) {
            throw new InvalidInput("VITRINA_SCRAPE_TOKEN must differ from VITRINA_ADMIN_TOKEN.");
        }
    }

    private static @Nullable String digestOf(String variable, Function<String, @Nullable String> variables) {
        String token = variables.apply(variable);
        if (token != null && token.length() < MIN_OPERATOR_TOKEN) {
            throw InvalidInput.of(
                    "{0} must have {1} characters or more. `openssl rand -hex 32` makes one.",
                    variable, MIN_OPERATOR_TOKEN);
        }
        return token == null ? null : Randoms.digest(token);
    }

    /** The scrape token may read the metrics of the whole instance, and nothing else. */
    public boolean isScrapeToken(String secret) {
        return Randoms.digest(secret).equals(scrapeDigest);
    }

    public Optional<Actor> actor(String secret) {
        String digest = Randoms.digest(secret);
        return digest.equals(adminDigest)
                ? Optional.of(Actor.operator("admin token"))
                : database.read(handle -> where(handle, "digest = ?", digest)).stream()
                        .findAny()
                        .flatMap(Token::actor);
    }

    public Created create(Actor actor, Node input) {
        Fields fields = new Fields(input, "A token", List.of("name", "role"));
        String name = fields.required("name", Fields::name, null);
        Role role = fields.optional("role", Role::parseInWorkspace).orElse(Role.VIEWER);
        actor.require(role);
        String secret = "vit_" + Randoms.token();
        String id = Randoms.id("tok");
        return database.write(handle -> {
            if (!actor.may(Role.ADMIN) && list(handle, actor).size() >= MAX_PER_PERSON) {
                throw InvalidInput.of(
                        "You can have at most {0} here. Revoke one first.", Phrase.count(MAX_PER_PERSON, "token"));
            }
            audit.record(handle, actor, "token.created", name, Text.code(role));
            handle.execute(
                    "INSERT INTO tokens (id, workspace, digest, name, role, created_at, created_by, owner) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                    id,
                    actor.workspace(),
                    Randoms.digest(secret),
                    name,
                    Text.code(role),
                    time.now(),
                    actor.name(),
                    actor.account());
            return new Created(get(handle, actor, id), secret);
        });
    }

    /** An admin sees all of the workspace's tokens; anyone else sees only their own. */
    public List<Token> list(Actor actor) {
        return database.read(handle -> list(handle, actor));
    }

    public Token revoke(Actor actor, String id) {
        return database.write(handle -> {
            Token token = get(handle, actor, id);
            handle.execute("DELETE FROM tokens WHERE serial = ?", token.serial());
            audit.record(handle, actor, "token.deleted", token.name(), "");
            return token;
        });
    }

    /** Makes the acting admin the token's owner. The secret stays the same, and a stopped token works again. */
    public Token takeOver(Actor actor, String id) {
        return database.write(handle -> takeOver(handle, audit, actor, id));
    }

    static Token takeOver(Handle handle, Audit audit, Actor actor, String id) {
        actor.require(Role.ADMIN);
        Token token = get(handle, actor, id);
        handle.execute(
                "UPDATE tokens SET owner = ?, stopped = FALSE WHERE serial = ?", actor.account(), token.serial());
        audit.record(handle, actor, "token.taken_over", token.name(), Strings.nullToEmpty(token.owner()));
        return get(handle, actor, id);
    }

    static List<Token> list(Handle handle, Actor actor) {
        return where(handle, "workspace = ?", actor.workspace()).stream()
                .filter(token -> actor.may(Role.ADMIN) || token.isOwnedBy(actor))
                .toList();
    }

    private static Token get(Handle handle, Actor actor, String id) {
        return where(handle, "id = ?", id).stream()
                .filter(token ->
                        token.workspace() == actor.workspace() && (actor.may(Role.ADMIN) || token.isOwnedBy(actor)))
                .findAny()
                .orElseThrow(() -> new NotFound("token"));
    }

    private static List<Token> where(Handle handle, String condition, Object value) {
        return handle.select(
                        "SELECT *, (SELECT email FROM users WHERE serial = tokens.owner) AS owner_email, CASE WHEN stopped OR NOT role"
                                + Access.IS_READABLE + " THEN NULL WHEN owner IS NULL THEN role ELSE "
                                + Access.ownersRole("tokens") + " END AS ceiling FROM tokens WHERE " + condition
                                + " ORDER BY serial",
                        value)
                .map((row, context) -> read(row))
                .list();
    }

    private static Token read(ResultSet row) throws SQLException {
        Role role = Access.shownRole(row);
        Role ceiling = Columns.orNull(() -> Columns.codeOrNull(row, "ceiling", Role.class));
        return new Token(
                row.getLong("serial"),
                row.getString("id"),
                row.getLong("workspace"),
                row.getString("name"),
                role,
                Columns.instant(row, "created_at"),
                row.getString("created_by"),
                Columns.longOrNull(row, "owner"),
                row.getString("owner_email"),
                ceiling == null ? null : Comparators.min(role, ceiling));
    }
}
