package com.vitrinaengine.accounts;

import com.vitrinaengine.core.Text;
import com.vitrinaengine.store.Columns;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;

/** What follows from a person's present role for the things that they made. */
final class Access {
    /** SQL that follows a role's column, and leaves out a damaged role, which grants nothing. */
    static final String IS_READABLE =
            Role.IN_WORKSPACE.stream().map(Text::code).collect(Collectors.joining("', '", " IN ('", "')"));

    private Access() {}

    /** For lists only: a damaged role is shown as the least, so that it can be replaced or revoked. */
    static Role shownRole(ResultSet row) throws SQLException {
        return Columns.orElse(() -> Columns.code(row, "role", Role.class), () -> Role.VIEWER);
    }

    /** SQL for the role of the owner of a table's row in its workspace, which is null if they have none. */
    static String ownersRole(String table) {
        return """
            (SELECT CASE WHEN u.administrator THEN 'admin' ELSE (SELECT role FROM memberships WHERE account = u.serial AND workspace = %1$s.workspace) END
             FROM users u WHERE u.serial = %1$s.owner AND NOT u.disabled)""".formatted(table);
    }

    /** To be called after any change that can lower a role. What ends here does not come back with the role. */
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
