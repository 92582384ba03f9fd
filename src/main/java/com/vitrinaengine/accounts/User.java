package com.vitrinaengine.accounts;

import com.vitrinaengine.store.Randoms;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** A person with an account, and the users table. */
record User(
        long serial,
        String email,
        @Nullable String passwordHash,
        @Nullable String ssoSubject,
        boolean administrator) {
    static Optional<User> where(Handle handle, String column, Object value) {
        return handle.select("SELECT * FROM users WHERE " + column + " = ?", value)
                .map((row, context) -> read(row))
                .findOne();
    }

    static User insert(Handle handle, String email, @Nullable String passwordHash, boolean administrator, Instant now) {
        return handle.select(
                        "INSERT INTO users (id, email, password_hash, administrator, created_at) VALUES (?, ?, ?, ?, ?) RETURNING *",
                        Randoms.id("usr"),
                        email,
                        passwordHash,
                        administrator,
                        now.toEpochMilli())
                .map((row, context) -> read(row))
                .one();
    }

    /** Also ends all of their sessions, since whoever knew the old one may hold some. */
    void setPassword(Handle handle, @Nullable String hash) {
        handle.execute("UPDATE users SET password_hash = ? WHERE serial = ?", hash, serial);
        handle.execute("DELETE FROM sessions WHERE account = ?", serial);
    }

    Actor in(long workspace, Role role) {
        return new Actor(email, workspace, administrator ? Role.INSTANCE_ADMIN : role, serial);
    }

    private static User read(ResultSet row) throws SQLException {
        return new User(
                row.getLong("serial"),
                row.getString("email"),
                row.getString("password_hash"),
                row.getString("sso_subject"),
                row.getBoolean("administrator"));
    }
}
