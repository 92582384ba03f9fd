package com.vitrinaengine.accounts;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.google.common.base.Strings;
import com.vitrinaengine.core.Forbidden;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.NotFound;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Dialect;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Page;
import com.vitrinaengine.store.Randoms;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Instance administrators' management of the accounts of all workspaces. Every change goes in the first workspace's
 * audit log.
 */
public record Administration(Database database, Audit audit, Time time) {
    private static final Duration RESET_WITHIN = Duration.ofDays(1);

    /** @param workspaces the names of the workspaces that the account is a member of */
    public record Account(
            @JsonIgnore long serial,
            String id,
            String email,
            boolean administrator,
            boolean disabled,

            @JsonPropertyDescription("Whether the address is known to be theirs.")
            boolean proved,

            boolean password,
            boolean signOn,
            @JsonProperty("one_time_codes") boolean codes,
            List<String> workspaces) {}

    /** @param text a part of the e-mail address to search for */
    public Page<Account> list(@Nullable String text, @Nullable String cursor) {
        String part = Text.clean(Strings.nullToEmpty(text).strip().toLowerCase(Locale.ROOT), 400);
        String matching = "(? = '' OR replace(email, ?, '') <> email)";
        String onePage = matching + " AND serial > ? ORDER BY serial LIMIT ?";
        return database.read(handle -> Page.of(
                where(handle, onePage, part, part, Page.position(cursor, 0), Page.SIZE + 1),
                handle.select("SELECT COUNT(*) FROM users WHERE " + matching, part, part)
                        .mapTo(long.class)
                        .one(),
                Account::serial));
    }

    public Account own(Actor actor) {
        return database.read(handle ->
                where(handle, "serial = ?", requireNonNull(actor.account())).get(0));
    }

    public Account get(String id) {
        return database.read(handle -> get(handle, id));
    }

    /**
     * Changes {@code administrator} or {@code disabled}, or takes {@code one_time_codes: false} for a person who has
     * lost their authenticator.
     */
    public Account edit(Actor actor, String id, Node changes) {
        Fields fields = new Fields(changes, "An account", List.of("administrator", "disabled", "one_time_codes"));
        return database.write(handle -> {
            Account before = get(handle, id);
            if (Objects.equals(actor.account(), before.serial())) {
                throw new Forbidden("You cannot change your own account here. Ask another administrator.");
            }
            fields.optional("administrator", Fields::flag)
                    .filter(wanted -> wanted != before.administrator())
                    .ifPresent(wanted -> setAdministrator(handle, audit, actor, id, wanted));
            fields.optional("disabled", Fields::flag)
                    .filter(wanted -> wanted != before.disabled())
                    .ifPresent(wanted -> setDisabled(handle, actor, id, wanted));
            if (fields.optional("one_time_codes", Fields::flag).orElse(before.codes()) != before.codes()) {
                if (!before.codes()) {
                    throw fields.invalid("one_time_codes", "Only the account's owner can turn on one-time codes.");
                }
                removeCodes(handle, actor, user(handle, id));
            }
            return get(handle, id);
        });
    }

    /** Returns the path of a link that sets a new password once. Any earlier link stops working. */
    public String makeResetLink(Actor actor, String id) {
        String token = Randoms.token();
        database.update(handle -> {
            User user = user(handle, id);
            if (User.all(handle, "id = ? AND " + User.MAY_ENTER, id).isEmpty()) {
                throw new InvalidInput("This account is disabled or has no workspace, so it could not log in.");
            }
            handle.execute(
                    "UPDATE users SET reset_digest = ?, reset_expires_at = ?, reset_by = ? WHERE id = ?",
                    Randoms.digest(token),
                    time.now().plus(RESET_WITHIN),
                    actor.account(),
                    id);
            audit.recordForInstance(handle, actor, "reset_link.created", user.email(), "");
        });
        return "/reset?token=" + token;
    }

    /**
     * Returns a new password, and ends all of that person's sessions.
     *
     * @param who an e-mail address, or an account's id where several accounts share the address
     */
    public String resetPassword(Actor actor, String who, boolean removeCodes) {
        String password = Randoms.token().substring(0, 20);
        String hash = Passwords.hash(password);
        database.update(handle -> {
            List<User> found = User.all(handle, "email = ? OR id = ?", who, who);
            User user = found.stream().findFirst().orElseThrow(() -> new NotFound("account"));
            if (found.size() > 1 && !user.proved()) {
                throw InvalidInput.of(
                        "Several accounts have that address. Give the id of one: {0}.",
                        found.stream()
                                .map(it -> it.id() + " " + get(handle, it.id()).workspaces())
                                .collect(Collectors.joining(", ")));
            }
            user.setPassword(handle, hash);
            audit.recordForInstance(handle, actor, "password.reset", user.email(), "");
            if (removeCodes) {
                removeCodes(handle, actor, user);
            }
        });
        return password;
    }

    static void setAdministrator(Handle handle, Audit audit, Actor actor, String id, boolean wanted) {
        set(handle, audit, actor, id, "administrator", wanted, wanted ? "account.promoted" : "account.demoted");
    }

    private void setDisabled(Handle handle, Actor actor, String id, boolean wanted) {
        set(handle, audit, actor, id, "disabled", wanted, wanted ? "account.disabled" : "account.enabled");
    }

    private static void set(
            Handle handle, Audit audit, Actor actor, String id, String column, boolean value, String action) {
        User user = user(handle, id);
        handle.execute("UPDATE users SET " + column + " = ? WHERE id = ?", value, id);
        if (user.administrator() && !Accounts.anyAdministrator(handle)) {
            throw new InvalidInput("The instance needs at least one administrator.");
        }
        Access.endLapsed(handle);
        audit.recordForInstance(handle, actor, action, user.email(), "");
    }

    private void removeCodes(Handle handle, Actor actor, User user) {
        user.removeCodes(handle);
        audit.recordForInstance(handle, actor, "codes.turned_off", user.email(), "");
    }

    private static User user(Handle handle, String id) {
        return User.where(handle, "id", id).orElseThrow(() -> new NotFound("account"));
    }

    private static Account get(Handle handle, String id) {
        return where(handle, "id = ?", id).stream().findAny().orElseThrow(() -> new NotFound("account"));
    }

    private static List<Account> where(Handle handle, String condition, Object... values) {
        return handle.select(
                        "SELECT *, (SELECT " + Dialect.of(handle).jsonArray("w.name")
                                + " FROM memberships m JOIN workspaces w ON w.serial = m.workspace WHERE m.account = users.serial) AS names FROM users WHERE "
                                + condition,
                        values)
                .map((row, context) -> new Account(
                        row.getLong("serial"),
                        row.getString("id"),
                        row.getString("email"),
                        row.getBoolean("administrator"),
                        row.getBoolean("disabled"),
                        row.getBoolean("proved"),
                        row.getString("password_hash") != null,
                        row.getString("sso_subject") != null,
                        row.getBytes("sealed_totp") != null,
                        Stream.of(Json.MAPPER.readValue(row.getString("names"), String[].class))
                                .sorted()
                                .toList()))
                .list();
    }
}
