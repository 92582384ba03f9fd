package com.vitrinaengine.accounts;

import com.vitrinaengine.core.Text;
import com.vitrinaengine.store.Columns;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;

/** Ends or limits the tokens, invitations, reset links and sessions of a person whose role was lowered or removed. */
final class Access {
    /** An SQL condition to append to a role column. It leaves out rows with a damaged role, which grants nothing. */
    static final String IS_READABLE =
            Role.IN_WORKSPACE.stream().map(Text::code).collect(Collectors.joining("', '", " IN ('", "')"));

    private Access() {}

    /** For lists only: a damaged role is shown as viewer, so that the row can be changed or revoked. */
    static Role shownRole(ResultSet row) throws SQLException {
        return Columns.orElse(() -> Columns.code(row, "role", Role.class), () -> Role.VIEWER);
    }

    /**
     * SQL for the role that the owner of a row of {@code table} has in the row's workspace, or null if they have none.
     */
    static String ownersRole(String table) {
        return """
            (SELECT CASE WHEN u.administrator THEN 'admin' ELSE (SELECT role FROM memberships WHERE account = u.serial AND workspace = %1$s.workspace) END
             FROM users u WHERE u.serial = %1$s.owner AND NOT u.disabled)""".formatted(table);
    }

    /** Call this after any change that can lower a role. Giving the role back does not restore what is ended here. */
    static void endLapsed(Handle handle) {
        handle.execute("UPDATE tokens SET stopped = TRUE WHERE NOT stopped AND owner IS NOT NULL AND "
                + ownersRole("tokens") + " IS NULL");
        handle.execute("DELETE FROM invitations WHERE owner IS NOT NULL AND COALESCE(" + ownersRole("invitations")
                + ", '') <> 'admin'");
        handle.execute(
                "UPDATE users SET reset_digest = NULL WHERE reset_digest IS NOT NULL AND (disabled OR reset_by IN (SELECT serial FROM users WHERE disabled OR NOT administrator))");
        handle.execute("DELETE FROM sessions WHERE account IN (SELECT serial FROM users u WHERE NOT (" + User.MAY_ENTER
                + "))");
    }
}
