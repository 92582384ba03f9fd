package com.vitrinaengine.accounts;

import com.vitrinaengine.store.Randoms;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jspecify.annotations.Nullable;

/**
 * A person with an account, and the users table.
 *
 * @param proved whether the e-mail address is known to be this person's. Until it is, other accounts may share it.
 */
record User(
        long serial,
        String id,
        String email,
        @Nullable String passwordHash,
        @Nullable String ssoSubject,
        boolean administrator,
        boolean proved,
        boolean disabled) {
    /** An SQL condition on {@code users u}: the account is enabled and has a workspace to enter. */
    static final String MAY_ENTER =
            "NOT u.disabled AND (u.administrator OR EXISTS (SELECT 1 FROM memberships WHERE account = u.serial))";

    private static final RowMapper<User> MAPPER = ConstructorMapper.of(User.class);

    static Optional<User> where(Handle handle, String column, Object value) {
        return all(handle, column + " = ?", value).stream().findFirst();
    }

    /** The accounts that meet an SQL condition. Of several with one address, its likeliest owner comes first. */
    static List<User> all(Handle handle, String condition, Object... values) {
        return handle.select(
                        "SELECT * FROM users u WHERE " + condition
                                + " ORDER BY proved DESC, administrator DESC, serial",
                        values)
                .map(MAPPER)
                .list();
    }

    static Optional<User> provedOwnerOf(Handle handle, String email) {
        return all(handle, "email = ? AND proved", email).stream().findFirst();
    }

    /** Also deletes abandoned accounts of the address: those with no membership, proof or sign-on. */
    static User insert(Handle handle, String email, @Nullable String passwordHash, Instant now) {
        handle.execute(
                "DELETE FROM users WHERE email = ? AND NOT (proved OR disabled OR administrator) AND sso_subject IS NULL AND serial NOT IN (SELECT account FROM memberships)",
                email);
        return handle.select(
                        "INSERT INTO users (id, email, password_hash, administrator, created_at) VALUES (?, ?, ?, FALSE, ?) RETURNING *",
                        Randoms.id("usr"),
                        email,
                        passwordHash,
                        now)
                .map(MAPPER)
                .one();
    }

    /** Also ends the person's sessions, since whoever knew the old password may have opened some. */
    void setPassword(Handle handle, @Nullable String hash) {
        handle.execute("UPDATE users SET password_hash = ?, reset_digest = NULL WHERE serial = ?", hash, serial);
        handle.execute("DELETE FROM sessions WHERE account = ?", serial);
    }

    /** Also ends sessions that are waiting for a code, which would otherwise become valid without one. */
    void removeCodes(Handle handle) {
        handle.execute(
                "DELETE FROM sessions WHERE proof = 'password' AND account IN (SELECT serial FROM users WHERE serial = ? AND sealed_totp IS NOT NULL)",
                serial);
        handle.execute("UPDATE users SET sealed_totp = NULL, recovery_codes = '' WHERE serial = ?", serial);
    }

    Actor in(long workspace, Role role) {
        return new Actor(email, workspace, administrator ? Role.INSTANCE_ADMIN : role, serial);
    }
}
